// Whether the page is shown in a frame of another page, such as an article.

/** Whether the page is in a frame. */
export const IS_FRAMED = globalThis.top !== undefined && globalThis.top !== globalThis.self;

/**
 * Whether the page is *embedded*: a frame was given a link to a study or a puzzle. The page then shows only that board,
 * and neither reads nor changes the visitor's players, games and settings.
 *
 * A frame that holds the whole page writes such links into its own address too. Those have a `history.state`.
 */
export const IS_EMBEDDED = IS_FRAMED && /^#(study|puzzles)\?/.test(location.hash) && !history.state;
