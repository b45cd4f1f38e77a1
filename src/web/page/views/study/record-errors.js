// Shows the errors and warnings ("findings") from reading a game record, in the page's language. Each suggested fix,
// such as reading the record under the other rule set, gets a button.

/** @import { Finding, Reading } from '../../engine/commands.js' */
/** @import { Action } from '../../state/world.js' */
/** @import { Child } from '../../ui/dom.js' */
import { MAX_MOVES, MAX_PLIES } from '../../game/tree.js';
import { button, row } from '../../ui/controls.js';
import { h } from '../../ui/dom.js';
import { animalName, sentences, sideName, t } from '../../words.js';

/**
 * The message id for each kind of error or warning (finding). The kinds up to `skipped` come from the engine. The page
 * itself detects the kinds from `no_game` on.
 * @type {Record<string, string>}
 */
const SENTENCES = {
  illegal_move: 'page_illegal_move',
  ambiguous_move: 'page_ambiguous_move',
  no_move: 'page_no_move',
  stray_move: 'page_stray_move',
  lions: 'page_lions',
  too_many_animals: 'page_too_many_animals',
  bad_text: 'page_bad_text',
  bracket: 'page_bracket',
  limit: 'page_game_too_long',
  later_format: 'page_later_format',
  numbering: 'page_numbering',
  side_line: 'page_broken_side_line',
  rows: 'page_two_readings',
  boundary: 'page_boundary',
  players: 'page_player_order',
  result: 'page_results_differ',
  incomplete: 'page_incomplete',
  encoding: 'page_encoding',
  damaged_text: 'page_damaged_text',
  skipped: 'page_skipped',

  no_game: 'page_no_game',
  no_table: 'page_no_course',
  bad_link: 'page_bad_link',
  bare_link: 'page_link_without_moves',
  too_large: 'page_file_too_large',
  unreadable: 'page_file_unreadable',
};

/**
 * The message id for each reason why a move can be illegal.
 * @type {Record<string, string>}
 */
const REASONS = {
  game_over: 'page_after_the_end',
  no_piece: 'page_no_such_animal',
  not_your_piece: 'page_no_such_animal',
  not_in_hand: 'page_no_such_animal',
  out_of_reach: 'page_out_of_reach',
  own_piece_in_the_way: 'page_square_taken',
  drop_on_piece: 'page_square_taken',
  must_promote: 'page_promotion',
  cannot_promote: 'page_promotion',
  lion_into_attack: 'page_rule_sets',
  chick_on_far_rank: 'page_rule_sets',
};

/**
 * Creates a `Finding` (an error report) for an error that the page itself detects, such as a file that is too large.
 * @type {(kind: string) => Finding}
 */
export const finding = (kind) => ({ kind, line: null, text: null, reason: null, side: null, animal: null, cures: [] });

/**
 * Returns the sentence that describes an error or warning in a record. The sentence does not include the line number or
 * quote the record.
 * @param {Finding} finding
 */
export function describeFinding({ kind, side, animal, reason }) {
  const values = { side: side ? sideName(side) : '', animal: animal ? animalName(animal) : '' };
  const sentence = t(SENTENCES[kind] ?? SENTENCES.bad_text, { ...values, plies: MAX_PLIES, moves: MAX_MOVES });
  return sentences(sentence, reason && reason in REASONS && t(REASONS[reason]));
}

/**
 * Returns the element that shows an error or warning in a record, with its location and a button for each suggested
 * fix.
 * @param {Finding} finding
 * @param {((changes: Partial<Reading>) => Action) | false} reread returns the action that reads the record again with
 *   other options. It is `false` if the record cannot be read again.
 * @param {Child[]} more extra buttons
 */
export function findingTag(finding, reread, ...more) {
  const { line, text, cures } = finding;
  const place = [line && t('page_line', { line }), text && t('page_quoted', { text })].filter(Boolean).join(', ');
  const needsSwap = cures.length > 0 && cures.every((cure) => cure.swap_left_and_right);
  const buttons = cures
    .filter((cure) => !cure.swap_left_and_right)
    .map(({ rows, variant }) => {
      const withRows = rows && t(rows === 'top' ? 'page_read_from_top' : 'page_read_from_bottom');
      const withRules = variant && t(variant === 'dobutsu' ? 'page_read_as_japanese' : 'page_read_as_polish');
      const changes = { ...(rows && { rows }), ...(variant && { variant }) };
      return button('again', [withRows, withRules].filter(Boolean).join(' / '), reread && reread(changes));
    });
  return h(
    'section',
    {},
    h(
      'p',
      { class: 'complaint' },
      place && `${place}: `,
      sentences(describeFinding(finding), needsSwap && t('page_swap_flanks')),
    ),
    [...buttons, ...more].some(Boolean) && row(...buttons, ...more),
  );
}
