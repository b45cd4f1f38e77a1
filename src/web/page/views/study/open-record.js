// Opens a game in the Study view from a link, a pasted text or a file. The engine parses and validates the game first.

/** @import { Finding, Reading } from '../../engine/commands.js' */
/** @import { Game, Variant } from '../../game/notation.js' */
/** @import { OpenError, OpenDialog, Request } from '../../state/study.js' */
/** @import { Action, World } from '../../state/world.js' */
/** @import { Dialog } from '../../ui/screen.js' */
import { startExercise } from '../../actions/practice.js';
import { begin, restore, changeDialog, closeDialog, request, setRules } from '../../actions/study.js';
import { isEngineAvailable } from '../../engine/answers.js';
import * as engine from '../../engine/commands.js';
import { readLink } from '../../game/link.js';
import { canonicalStart } from '../../game/notation.js';
import { EMPTY_RECORD } from '../../game/record.js';
import { isWithinLimits, mainLine } from '../../game/tree.js';
import { lastLessonIn } from '../../state/course.js';
import { COURSE_UPLOAD, NO_UPLOAD } from '../../state/study.js';
import { update, sequence, notify } from '../../state/world.js';
import { button, mainButton } from '../../ui/controls.js';
import { h } from '../../ui/dom.js';
import { t } from '../../words.js';
import { earlierStudies } from './earlier-studies.js';
import { finding, findingTag } from './record-errors.js';

/**
 * The maximum size of a game record. Percent-encoding can triple this size, and the result still fits into one engine
 * command.
 */
const MAX_BYTES = 1 << 20;
/** @type {Reading} */
const DEFAULT_READING = { game: 1, rows: null, variant: null };

/** @type {OpenDialog} */
const EMPTY_DIALOG = { name: 'open', text: '', complaint: null, isEarlierOpen: false };

export const showOpenDialog = update('study', { dialog: EMPTY_DIALOG });

/**
 * Returns the action that shows an error in the "Open" dialog, and opens that dialog if it is closed.
 * @type {(finding: Finding, more?: Partial<OpenError>) => Action}
 */
const showError = (finding, more) =>
  update('study', ({ dialog }) => ({
    request: null,
    dialog: {
      ...(dialog?.name === 'open' ? dialog : EMPTY_DIALOG),
      complaint: { finding, reading: DEFAULT_READING, plies: 0, ...more },
    },
  }));

/**
 * @param {File} file
 * @returns {Promise<Action>}
 */
export async function openFile(file) {
  if (file.size > MAX_BYTES) return showError(finding('too_large'));
  const buffer = await file.arrayBuffer().catch(() => undefined);
  return buffer ? openBytes(new Uint8Array(buffer)) : showError(finding('unreadable'));
}

/** @type {(text: string) => Action} */
export const openText = (text) => (world, now) => openBytes(new TextEncoder().encode(text))(world, now);

/**
 * @param {Uint8Array} bytes
 * @returns {Action}
 */
function openBytes(bytes) {
  if (bytes.length > MAX_BYTES) return showError(finding('too_large'));
  const text = new TextDecoder().decode(bytes).trim();
  const [, query] = /^\S*#study\?(\S*)$/.exec(text) ?? [];
  if (query !== undefined) return request({ kind: 'link', query });
  const data = percentEncoded(bytes);
  return (world, now) =>
    sequence(update('offered', { id: now, data }), requestImport(now, DEFAULT_READING))(world, now);
}

/** @param {Uint8Array} bytes */
const percentEncoded = (bytes) => Array.from(bytes, percentCode).join('');

/**
 * Percent-encodes one byte. Printable ASCII characters other than `%` are left as they are.
 * @param {number} byte
 */
function percentCode(byte) {
  const isPlain = byte >= 0x20 && byte < 0x7f && byte !== '%'.charCodeAt(0);
  return isPlain ? String.fromCharCode(byte) : `%${byte.toString(16).padStart(2, '0')}`;
}

/** @type {(upload: number, reading: Reading, takesPart?: boolean) => Action} */
export const requestImport = (upload, reading, takesPart = false) =>
  request({ kind: 'upload', upload, reading, takesPart });

/**
 * Asks the engine to validate a pending change: opening a link, opening a text or file, or switching the rule set.
 * Returns the action that applies the change or shows an error. Returns `undefined` while the engine's answer is
 * pending.
 * @param {World} world
 * @param {Request} wanted
 * @returns {Action | undefined}
 */
export function resolveRequest(world, wanted) {
  const { study } = world;
  if (wanted.kind === 'upload') return readUpload(world, wanted);
  if (wanted.kind === 'course') return findChapter(world, wanted.game);
  const record = wanted.kind === 'link' ? readLink(wanted.query) : { ...study, variant: wanted.variant };
  const answer = record ? engine.exportRecord(record, 'usi') : null;
  if (answer === undefined) return;
  if (wanted.kind === 'rules') {
    return sequence(request(null), answer ? setRules(wanted.variant) : notify({ id: 'page_other_rules' }));
  }
  if (record && answer) return begin(record);
  return study.dialog?.name === 'open'
    ? showError(finding('bad_link'))
    : sequence(request(null), notify({ id: 'page_bad_link' }));
}

/**
 * Returns the request that opens a chapter of the course. Chapters are counted from 1.
 * @type {(variant: Variant, number: number) => Request & { kind: 'upload' }}
 */
export const chapterRequest = (variant, number) => ({
  kind: 'upload',
  upload: COURSE_UPLOAD,
  reading: { game: number, rows: null, variant },
  takesPart: false,
});

/**
 * Returns the action that opens the course at the last position of `game` that the course teaches. Returns `undefined`
 * while the engine's answer is pending.
 * @param {World} world
 * @param {Game} game
 */
function findChapter(world, game) {
  const course = engine.course(game.variant);
  if (!course) return course === null ? showError(finding('no_table')) : undefined;
  const { chapter, key } = lastLessonIn(course.chapters, game);
  return readUpload(world, chapterRequest(game.variant, chapter), key);
}

/**
 * Returns one game of an upload as the engine reads it, `null` if there is no such game, or `undefined` while the
 * engine's answer is pending.
 * @param {World} world
 * @param {number} upload
 * @param {Reading} reading
 */
function importGame({ offered, file, player }, upload, reading) {
  const variant = player.setup.variant;
  if (upload !== COURSE_UPLOAD) {
    const source = [offered, file].find(({ id }) => id === upload);
    return source ? engine.importRecord(source.data, reading, variant) : null;
  }
  const course = engine.course(reading.variant ?? variant);
  const chapter = course && (course.chapters[reading.game - 1] ?? null);
  const data = chapter && percentEncoded(new TextEncoder().encode(chapter.record));
  return chapter && engine.importRecord(data ?? '', DEFAULT_READING, variant);
}

/** @type {(one: Reading, other: Reading) => boolean} */
const isSameReading = (one, other) =>
  one.game === other.game && one.rows === other.rows && one.variant === other.variant;

/**
 * @param {World} world
 * @param {Request & { kind: 'upload' }} wanted
 * @param {number} [firstQuestion] if the game is an exercise, the key (`practiceKey`) of the position to ask first
 * @returns {Action | undefined}
 */
function readUpload(world, { upload, reading, takesPart }, firstQuestion) {
  const { offered, file, saved } = world;
  // If the user has already opened and edited this game of the file, the edited version is shown.
  const edited = saved.studies.find(
    ({ state: { origin } }) => origin?.isChanged && origin.upload === upload && isSameReading(origin.reading, reading),
  );
  if (edited) return sequence(restore(edited.state), startExercise(firstQuestion));
  const source = [offered, file].find(({ id }) => id === upload);
  const imported = importGame(world, upload, reading);
  if (imported === undefined) return;
  if (!imported) return showError(finding(/^\s*https?:/.test(source?.data ?? '') ? 'bare_link' : 'no_game'));
  const { variant, first, second, result, final_clock: finalClock = null, games } = imported;
  // Drop the tags that carry no information. These are tags whose value is a PGN placeholder such as `????.??.??`, and
  // the tag `SetUp`, which only says that the record gives a start position.
  const tags = Object.fromEntries(
    Object.entries(imported.tags).filter(([name, value]) => name !== 'SetUp' && /[^?.]/.test(value)),
  );
  const fits = isWithinLimits(imported.tree);
  const tree = fits ? imported.tree : EMPTY_RECORD.tree;
  const fault = fits ? imported.fault : finding('limit');
  // An error normally stops the import. But in a file of several games, the faulty game is opened up to its error, so
  // that the user can still step to the file's other games.
  if (fault && games === 1 && !takesPart) return showError(fault, { reading, plies: mainLine(tree).length });
  const findings = [...(fault ? [fault] : []), ...(imported.findings ?? [])];
  const origin = { upload, reading, games, findings, isChanged: false };
  const start = canonicalStart(imported.start);
  const mayBeReadAgain = games > 1 || findings.some(({ cures }) => cures.length > 0);
  return sequence(
    begin({ variant, start, tree, first, second, result: fits ? result : null, finalClock, tags, origin }),
    startExercise(firstQuestion),
    () => (!source || source === file ? {} : { offered: NO_UPLOAD, file: mayBeReadAgain ? source : NO_UPLOAD }),
  );
}

/**
 * @param {World} world
 * @param {OpenDialog} dialog
 * @returns {Dialog}
 */
export function openDialog({ study, offered, saved }, { text, complaint, isEarlierOpen }) {
  /** @param {HTMLInputElement} input */
  const chooseFile = async (input) => {
    const action = input.files?.[0] && (await openFile(input.files[0]));
    // Clearing the input lets the user choose the same file again after fixing it.
    input.value = '';
    return action;
  };
  const onText = { input: (/** @type {HTMLTextAreaElement} */ area) => changeDialog({ text: area.value }) };
  const canOpen = text.trim() !== '' && isEngineAvailable();
  return {
    title: t('page_open_game'),
    content: [
      h('div', { role: 'alert' }, complaint && errorTag(complaint, offered.id)),
      h(
        'label',
        { class: 'entry' },
        t('page_paste'),
        h('textarea', { rows: 5, spellcheck: 'false', autofocus: true, value: text, on: onText }),
      ),
      h('label', { class: 'entry' }, t('page_choose_file'), h('input', { type: 'file', on: { change: chooseFile } })),
      earlierStudies(study, saved.studies, isEarlierOpen, (isEarlierOpen) => changeDialog({ isEarlierOpen })),
    ],
    actions: [mainButton('open', t('page_open'), canOpen && openText(text))],
    close: closeDialog,
  };
}

/**
 * @param {OpenError} complaint
 * @param {number} upload
 */
const errorTag = ({ finding, reading, plies }, upload) =>
  findingTag(
    finding,
    (changes) => requestImport(upload, { ...reading, ...changes }),
    plies > 0 && button('open', t('page_open_part'), requestImport(upload, reading, true)),
  );
