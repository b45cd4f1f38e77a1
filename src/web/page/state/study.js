// The state of the Study view: a game record, which of its positions is on the board, and any open dialog or position
// editor.

/** @import { Finding, Reading } from '../engine/commands.js' */
/** @import { Game, Side, Variant } from '../game/notation.js' */
/** @import { GameRecord, Result } from '../game/record.js' */
/** @import { Cursor } from '../game/tree.js' */
/** @import { Editor } from './editor.js' */
/** @import { Practice } from './practice.js' */
/** @import { Turn } from './turn.js' */
import { ANIMALS, canonicalStart, isGame, isMove, positionOf, SIDES, VARIANTS, writeSfen } from '../game/notation.js';
import { containsRecord, EMPTY_RECORD, gameAlong, isBlank, RECORD_FIELDS } from '../game/record.js';
import {
  either,
  isCount,
  isBoolean,
  isString,
  listOf,
  matching,
  oneOf,
  orNull,
  refined,
  shape,
} from '../game/shape.js';
import * as trees from '../game/tree.js';
import { isEditor, NOTHING_SELECTED } from './editor.js';
import { isPractice } from './practice.js';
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
 * error are opened. `course` opens the last chapter that teaches a position of `game`.
 * @typedef {{ kind: 'link', query: string } | { kind: 'rules', variant: Variant } | { kind: 'course', game: Game } |
 *   { kind: 'upload', upload: number, reading: Reading, takesPart: boolean }} Request
 */
/**
 * An error shown in the "Open" dialog. `plies` is the number of moves that were read before the error.
 * @typedef {{ finding: Finding, reading: Reading, plies: number }} OpenError
 */
/**
 * @typedef {{ name: 'open', text: string, complaint: OpenError | null, isEarlierOpen: boolean }} OpenDialog
 * @typedef {{ name: 'save', hasNotes: boolean, copy: 'untried' | 'done' | 'failed', isPictureOpen: boolean,
 *   title: string, hasArrows: boolean }} SaveDialog
 * @typedef {{ name: 'course', part: number | null }} CourseDialog `part` is `null` until the user chooses one
 * @typedef {{ name: 'comment', text: string }} CommentDialog
 */
/**
 * How the recorded game ended: its moves, its result, and its tags about the ending, such as `Termination`.
 * @typedef {{ moves: string[], result: Result | null, tags: Record<string, string> }} GameEnd
 */
/**
 * @typedef {object} SavedFields
 * @property {number} id the time at which the study was created. The browser's history uses it to find the study again.
 * @property {Origin | null} origin
 * @property {Side} bottom the side shown at the bottom of the board
 * @property {GameEnd | null} formerEnd the end of the recorded game, while the user has made other moves the main line.
 *   The result and the tags return to the record when the game's own moves are the main line again.
 * @property {Editor | null} draft a position that the user has set up in the editor, but has not confirmed
 * @property {string | null} unsentComment the text in the comment dialog, if the study was saved with that dialog open
 */
/**
 * The part of a study that is stored permanently.
 * @typedef {GameRecord & Cursor & SavedFields} SavedStudy
 */
/**
 * @typedef {object} ScreenFields
 * @property {boolean} showsAllMoves whether the board shows the values of bad moves too
 * @property {Turn} turn
 * @property {Editor | null} editor
 * @property {Request | null} request
 * @property {OpenDialog | SaveDialog | CommentDialog | CourseDialog | null} dialog
 * @property {Practice | null} practice is set while the user practises the study
 */
/** @typedef {SavedStudy & ScreenFields} Study */
/**
 * The states to which Study's Undo button can return, the oldest first. They may belong to different studies.
 * @typedef {{ steps: Study[] }} StudyUndo
 */

export const IDLE = { turn: NEW_TURN, editor: null, request: null, dialog: null, practice: null };

/** @type {ScreenFields} */
const INITIAL_SCREEN = { showsAllMoves: false, ...IDLE };

/** @type {SavedStudy} */
const INITIAL_SAVED = {
  ...EMPTY_RECORD,
  at: trees.START,
  id: 0,
  origin: null,
  bottom: 'first',
  formerEnd: null,
  draft: null,
  unsentComment: null,
};

/** @type {Study} */
export const INITIAL_STUDY = { ...INITIAL_SAVED, ...INITIAL_SCREEN };

/** @type {StudyUndo} */
export const INITIAL_UNDO = { steps: [] };

/** @type {SaveDialog} */
export const SAVE_DIALOG = {
  name: 'save',
  hasNotes: false,
  copy: 'untried',
  isPictureOpen: false,
  title: '',
  hasArrows: false,
};

/** The course is opened like a file with this id, whose games are the chapters. A real file's id is a time. */
export const COURSE_UPLOAD = 1;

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
const SAVED_FIELDS = {
  ...RECORD_FIELDS,
  at: isCount,
  id: isCount,
  origin: orNull(
    shape(
      { upload: isCount, reading: isReading, games: isCount, findings: listOf(isFinding), isChanged: isBoolean },
      { findings: [], isChanged: true },
    ),
  ),
  bottom: oneOf(SIDES),
  formerEnd: orNull(shape({ moves: listOf(isMove), result: RECORD_FIELDS.result, tags: RECORD_FIELDS.tags })),
  draft: orNull(isEditor),
  unsentComment: orNull(isString),
};
const SCREEN_FIELDS = {
  showsAllMoves: isBoolean,
  practice: orNull(isPractice),
  turn: isTurn,
  editor: orNull(isEditor),
  request: orNull(
    either(
      shape({ kind: oneOf(['link']), query: isString }),
      shape({ kind: oneOf(['rules']), variant: oneOf(VARIANTS) }),
      shape({ kind: oneOf(['course']), game: isGame }),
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
      shape({ name: oneOf(['save']), hasNotes: isBoolean, title: isString }, SAVE_DIALOG),
      shape({ name: oneOf(['course']), part: orNull(isCount) }),
      shape({ name: oneOf(['comment']), text: isString }),
    ),
  ),
};

/** @param {Cursor} cursor */
const isAtNode = ({ tree, at }) => at in tree;

export const isSavedStudy = refined(shape(SAVED_FIELDS, INITIAL_SAVED), isAtNode);
export const isStudy = refined(
  shape({ ...SAVED_FIELDS, ...SCREEN_FIELDS }, INITIAL_STUDY),
  (study) => isAtNode(study) && (study.practice?.from ?? trees.START) in study.tree,
);
export const isStudyUndo = shape({ steps: listOf(isStudy) }, INITIAL_UNDO);

/**
 * Returns the SFEN of the study's current position.
 * @type {(study: SavedStudy) => string}
 */
export const sfenAt = (study) => writeSfen(positionOf(gameAlong(study, trees.pathTo(study.tree, study.at))));

/**
 * Returns the position that the user is setting up, or has set up without confirming it. An editor in which the user
 * has changed nothing does not replace an earlier draft.
 * @type {(study: Study) => Editor | null}
 */
export const draftOf = (study) =>
  study.editor && study.editor.sfen !== sfenAt(study) ? { ...study.editor, ...NOTHING_SELECTED } : study.draft;

/**
 * Returns the tree with `text` as the comment on the current node. Returns the same tree if that changes nothing.
 * @type {(cursor: Cursor, text: string) => Cursor['tree']}
 */
export function withComment({ tree, at }, text) {
  const comment = text.trim() || undefined;
  return comment === tree[at].comment ? tree : tree.with(at, { ...tree[at], comment });
}

/**
 * Returns `origin` marked as edited by the user.
 * @type {(origin: Origin | null) => Origin | null}
 */
export const changedOrigin = (origin) => origin && { ...origin, isChanged: true };

/**
 * Returns the part of a study that is stored permanently. Unfinished work in the editor or the comment dialog is kept.
 * @param {Study} study
 * @returns {SavedStudy}
 */
export function savedStudy(study) {
  const { dialog } = study;
  const fields = Object.entries(study).filter(([name]) => !(name in INITIAL_SCREEN));
  const unsentComment = dialog?.name === 'comment' ? dialog.text : null;
  return { ...INITIAL_SAVED, ...Object.fromEntries(fields), draft: draftOf(study), unsentComment };
}

/**
 * Returns the study to show for a saved study. An unsent comment becomes the comment on its move.
 * @param {SavedStudy} saved
 * @returns {Study}
 */
export function studyFrom(saved) {
  const tree = saved.unsentComment === null ? saved.tree : withComment(saved, saved.unsentComment);
  const origin = tree === saved.tree ? saved.origin : changedOrigin(saved.origin);
  return { ...saved, ...INITIAL_SCREEN, tree, origin, unsentComment: null };
}

/**
 * Returns whether `study` can replace `earlier` in the list of earlier studies without losing anything. One such case
 * is when both are games of the same file and `earlier` is unedited, because the user can open `earlier` from the file
 * again.
 * @param {SavedStudy} study
 * @param {SavedStudy} earlier
 */
export function supersedesStudy(study, earlier) {
  const isFromSameFile = earlier.origin?.isChanged === false && earlier.origin.upload === study.origin?.upload;
  const keepsRecord = isBlank(earlier) || isFromSameFile || containsRecord(study, earlier);
  // Within one study, each keystroke or edit replaces the unfinished work, and must not leave another version behind.
  if (!keepsRecord || study.id === earlier.id) return keepsRecord;
  const { draft, unsentComment } = earlier;
  const keepsDraft = !draft || draft.sfen === study.draft?.sfen || canonicalStart(draft.sfen) === study.start;
  return keepsDraft && (!unsentComment || containsRecord(study, studyFrom(earlier)));
}
