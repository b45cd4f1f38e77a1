// The position editor. It allows anything, as a wooden board does; the engine judges the result.

/** @import { Game, Piece, Place, Position, Variant } from '../game/notation.js' */
import { draw, flag } from '../ui/board.js';
import { button, openDialog, rulesGroup } from '../ui/controls.js';
import { html } from '../ui/dom.js';
import * as engine from '../engine/commands.js';
import { listen } from '../ui/gestures.js';
import { ANIMALS, isSlot, other, pieceNamed, readSfen, SIDES, slot, writeSfen } from '../game/notation.js';
import { icon, tile } from '../ui/pictures.js';
import { alongside, enter } from '../engine/answers.js';
import { offer, showPanel, tell } from '../ui/stage.js';
import { animalName, say, sideName } from '../ui/words.js';

/** No game has more of one animal. */
const MOST_IN_A_SLOT = 2;

export class Editor {
  #position;
  #variant;
  #leave;
  /** @type {Place | undefined} */
  #selected;

  /**
   * @param {Position} position
   * @param {Variant} variant
   * @param {(game?: Game) => void} leave gets the new game, unless the person has given up
   */
  constructor(position, variant, leave) {
    this.#position = position;
    this.#variant = variant;
    this.#leave = leave;
  }

  open() {
    enter(async () => {
      listen({ press: (place) => this.#press(place), letGo: () => this.#select(undefined) });
      this.#redraw();
    });
  }

  /** @param {Place} place */
  #press(place) {
    const [from, { pieces }] = [this.#selected, this.#position];
    if (from && from !== place) this.#carry(from, place);
    else if (pieces.has(place)) this.#select(place);
    else if (isSlot(place)) this.#change(() => this.#put(pieceNamed(place), place));
    else this.#chooseFor(place);
    return this.#selected === place;
  }

  /**
   * An animal that is in the way goes to where the other came from.
   * @param {Place} from
   * @param {Place} to
   */
  #carry(from, to) {
    const [moved, ousted] = [this.#position.pieces.get(from), isSlot(to) ? undefined : this.#position.pieces.get(to)];
    if (!moved || !this.#fits(moved, to) || (ousted && !this.#fits(ousted, from))) return this.#select(undefined);
    this.#change(() => {
      this.#take(from);
      this.#put(moved, to);
      if (ousted) this.#put(ousted, from);
    });
  }

  /**
   * @param {Piece} piece
   * @param {Place} place
   */
  #fits({ animal }, place) {
    if (!isSlot(place)) return true;
    const held = this.#position.pieces.get(slot(pieceNamed(place).side, animal));
    return animal !== 'lion' && (held?.count ?? 0) < MOST_IN_A_SLOT;
  }

  /** @param {Place} place */
  #take(place) {
    const piece = this.#position.pieces.get(place);
    if (piece && piece.count > 1) this.#position.pieces.set(place, { ...piece, count: piece.count - 1 });
    else this.#position.pieces.delete(place);
  }

  /**
   * @param {Piece} piece
   * @param {Place} place any slot stands for its whole hand
   */
  #put(piece, place) {
    const { pieces } = this.#position;
    if (!isSlot(place)) return void pieces.set(place, { ...piece, count: 1 });
    const own = slot(pieceNamed(place).side, piece.animal);
    pieces.set(own, pieceNamed(own, (pieces.get(own)?.count ?? 0) + 1));
  }

  /** @param {Place} square */
  #chooseFor(square) {
    const pieces = SIDES.flatMap((side) => ANIMALS.map((animal) => ({ side, animal, count: 1 })));
    const choices = pieces.map((piece) => {
      const click = () => {
        dialog.close();
        this.#change(() => this.#put(piece, square));
      };
      return html(
        'button',
        { 'aria-label': `${animalName(piece.animal)}, ${sideName(piece.side)}`, click },
        tile(piece),
      );
    });
    const dialog = openDialog(say('page_put_on', { square }), [html('div', { class: 'palette' }, ...choices)]);
  }

  /** @param {() => void} edit */
  #change(edit) {
    edit();
    this.#redraw();
  }

  #redraw() {
    const { pieces } = this.#position;
    draw(this.#position);
    tell(say('page_editor_help'), 'plain', icon('edit'));
    this.#select(undefined);
    const reset = async () => {
      this.#position = readSfen((await engine.state(engine.newGame(this.#variant))).sfen);
      this.#redraw();
    };
    showPanel(
      html(
        'div',
        { class: 'actions' },
        button('start', say('page_start_position'), () => alongside(reset)),
        button('bin', say('page_clear'), () => this.#change(() => pieces.clear())),
      ),
      rulesGroup(this.#variant, (variant) => (this.#variant = variant)),
      html('p', { class: 'note' }, 'SFEN: ', html('code', {}, writeSfen(this.#position))),
    );
  }

  /** @param {Place | undefined} place */
  #select(place) {
    this.#selected = place;
    flag('selected', place ? [place] : []);
    const [position, piece] = [this.#position, place && this.#position.pieces.get(place)];
    /** @param {() => void} edit */
    const changing = (edit) => () => this.#change(edit);
    const turn =
      place && piece && !isSlot(place) && changing(() => this.#put({ ...piece, side: other(piece.side) }, place));
    const pass = changing(() => (position.turn = other(position.turn)));
    offer(
      { icon: 'no', label: say('page_cancel'), act: () => this.#leave() },
      { icon: 'flip', label: say('page_turn_round'), act: turn || false },
      { icon: 'bin', label: say('page_remove'), act: place ? changing(() => this.#take(place)) : false },
      { icon: 'play', label: say('page_to_move', { side: sideName(position.turn) }), act: pass },
      { icon: 'yes', label: say('page_done'), act: () => alongside(() => this.#finish()), isMain: true },
    );
  }

  async #finish() {
    const game = { variant: this.#variant, start: writeSfen(this.#position), moves: [] };
    const complain = engine.refused((cause) => tell(say('page_bad_position', { cause }), 'bad'));
    await engine.state(game).then(() => this.#leave(game), complain);
  }
}
