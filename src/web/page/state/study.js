// The state of the Study view: a game record, which of its positions is on the board, and any open dialog or position
// editor.

/** @import { Finding, Reading } from '../engine/commands.js' */
/** @import { Side, Variant } from '../game/notation.js' */
/** @import { GameRecord } from '../game/record.js' */
/** @import { Cursor } from '../game/tree.js' */
/** @import { Editor } from './editor.js' */
/** @import { Turn } from './turn.js' */
import { ANIMALS, SIDES, VARIANTS } from '../game/notation.js';
import { containsRecord, isBlank, isRecord, EMPTY_RECORD } from '../game/record.js';
import { either, isCount, isBoolean, isString, listOf, matching, oneOf, orNull, shape } from '../game/shape.js';
import * as trees from '../game/tree.js';
import { isEditor } from './editor.js';
import { isTurn, NEW_TURN } from './turn.js';

/**
 * A pasted text or an opened file. `data` is percent-encoded, as `importRecord` expects.
 * @typedef {{ id: number, data: string }} Upload
 */
/**
 * Where a study was imported from. It holds the id of the pasted text or file (`upload`), the parsing options
 * (`reading`), the number of games in that file, the errors and warnings (`findings`), and whether the user has edited
 * the study since the import.
 * @typedef {{ upload: number, reading: Reading, games: number, findings: Finding[], isChanged: boolean }} Origin
 */
/**
 * A change to the study that the engine must validate first: opening a link, switching the rule set, or opening a
 * pasted text or file (an upload). If `takesPart` is true and the uploaded game has an error, the moves before the
 * error are opened.
 * @typedef {{ kind: 'link', query: string } | { kind: 'rules', variant: Variant } |
 *   { kind: 'upload', upload: number, reading: Reading, takesPart: boolean }} Request
 */
/**
 * An error shown in the "Open" dialog. `plies` is the number of moves that were read before the error.
 * @typedef {{ finding: Finding, reading: Reading, plies: number }} OpenError
 */
/**
 * @typedef {{ name: 'open', text: string, complaint: OpenError | null, isEarlierOpen: boolean }} OpenDialog
 * @typedef {{ name: 'save', hasNotes: boolean, copy: 'untried' | 'done' | 'failed' }} SaveDialog
 * @typedef {{ name: 'comment', text: string }} CommentDialog
 */
/**
 * @typedef {object} StudyFields
 * @property {number} id the time at which the study was created. The browser's history uses it to find the study again.
 * @property {boolean} wasPlayed whether the main line came from an existing game, rather than being entered here by the
 *   user. If so, any moves that the user adds after the game's end go into a variation.
 * @property {Origin | null} origin
 * @property {Side} bottom the side shown at the bottom of the board
 * @property {boolean} showsAllMoves whether the board shows the values of bad moves too
 * @property {Turn} turn
 * @property {Editor | null} editor
 * @property {Request | null} request
 * @property {OpenDialog | SaveDialog | CommentDialog | null} dialog
 */
/** @typedef {GameRecord & Cursor & StudyFields} Study */

export const IDLE = { turn: NEW_TURN, editor: null, request: null, dialog: null };

/** @type {Study} */
export const INITIAL_STUDY = {
  ...EMPTY_RECORD,
  at: trees.START,
  id: 0,
  wasPlayed: false,
  origin: null,
  bottom: 'first',
  showsAllMoves: false,
  ...IDLE,
};

/** @type {Upload} */
export const NO_UPLOAD = { id: 0, data: '' };

export const isUpload = shape({ id: isCount, data: matching(/^[ -~]*$/) });

const READING_FIELDS = { rows: oneOf([null, 'top', 'bottom']), variant: oneOf([null, ...VARIANTS]) };
const isReading = shape({ game: isCount, ...READING_FIELDS });
const isFinding = shape({
  kind: isString,
  side: oneOf([null, ...SIDES]),
  animal: oneOf([null, ...ANIMALS]),
  cures: listOf(shape(READING_FIELDS)),
});
const hasStudyFields = shape({
  at: isCount,
  id: isCount,
  wasPlayed: isBoolean,
  origin: orNull(shape({ upload: isCount, reading: isReading, games: isCount, findings: listOf(isFinding) })),
  bottom: oneOf(SIDES),
  showsAllMoves: isBoolean,
  turn: isTurn,
  editor: orNull(isEditor),
  request: orNull(
    either(
      shape({ kind: oneOf(['link']), query: isString }),
      shape({ kind: oneOf(['rules']), variant: oneOf(VARIANTS) }),
      shape({ kind: oneOf(['upload']), reading: isReading }),
    ),
  ),
  dialog: orNull(
    either(
      shape({
        name: oneOf(['open']),
        text: isString,
        complaint: orNull(shape({ finding: isFinding, reading: isReading })),
      }),
      shape({ name: oneOf(['save']), hasNotes: isBoolean }),
      shape({ name: oneOf(['comment']), text: isString }),
    ),
  ),
});

/** @param {any} study */
export const isStudy = (study) => isRecord(study) && hasStudyFields(study) && study.at in study.tree;

/**
 * Returns whether `study` can replace `earlier` in the list of earlier studies without losing anything. One such case
 * is when both are games of the same file and `earlier` is unedited, because the user can open `earlier` from the file
 * again.
 * @type {(study: Study, earlier: Study) => boolean}
 */
export const supersedesStudy = (study, earlier) =>
  isBlank(earlier) ||
  containsRecord(study, earlier) ||
  (earlier.origin?.isChanged === false && earlier.origin.upload === study.origin?.upload);
