//! Serves the web page's files. They are embedded in the program, so the page needs no internet connection.

use axum::Router;
use axum::body::Bytes;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

use crate::engine::page_files;

macro_rules! files {
    ($($name:literal)*) => {
        [$(($name, include_str!(concat!("../../web/page/", $name)))),*]
    };
}

/// The name and the text of each file in `src/web/page`, except `index.html`. A new file must be added here.
const FILES: &[(&str, &str)] = &files! {
    "page.css" "board.css" "forms.css" "study.css" "embedded.css" "print.css" "sky.svg" "forest.svg"
    "actions/lessons.js" "actions/page.js" "actions/play.js" "actions/practice.js" "actions/puzzles.js"
    "actions/study.js"
    "address.js" "frame.js" "host.js" "loop.js" "main.js" "move-names.js" "words.js"
    "engine/answers.js" "engine/commands.js" "engine/socket.js"
    "game/link.js" "game/notation.js" "game/record.js" "game/shape.js" "game/tree.js"
    "state/course.js" "state/editor.js" "state/lessons.js" "state/mistakes.js" "state/opponents.js" "state/page.js"
    "state/play.js" "state/player-file.js" "state/player.js" "state/practice.js" "state/puzzles.js" "state/results.js"
    "state/saved.js" "state/settings.js" "state/study.js" "state/turn.js" "state/world.js"
    "storage/archive.js" "storage/kinds.js" "storage/migration.js" "storage/persistence.js" "storage/players.js"
    "storage/version1.js" "storage/web-storage.js"
    "ui/board.js" "ui/controls.js" "ui/dom.js" "ui/double-taps.js" "ui/failure.js" "ui/focus.js" "ui/gestures.js"
    "ui/marks.js" "ui/pictures.js" "ui/render.js" "ui/screen.js" "ui/sharing.js" "ui/sound.js"
    "views/lessons/screen.js"
    "views/play/new-game-dialog.js" "views/play/review.js" "views/play/screen.js"
    "views/puzzles/choices-dialog.js" "views/puzzles/next-puzzle.js" "views/puzzles/screen.js"
    "views/puzzles/sheet-dialog.js"
    "views/embedded.js"
    "views/shared/earlier-games.js" "views/shared/game-display.js" "views/shared/header.js"
    "views/shared/help-dialog.js" "views/shared/move-input.js" "views/shared/notices.js"
    "views/shared/overview-dialog.js" "views/shared/page-dialog.js" "views/shared/players-dialog.js"
    "views/shared/settings-dialog.js"
    "views/study/chart.js" "views/study/course-dialog.js" "views/study/earlier-studies.js" "views/study/editor.js"
    "views/study/move-list.js" "views/study/open-record.js" "views/study/panel.js" "views/study/practice.js"
    "views/study/record-errors.js" "views/study/save-dialog.js" "views/study/screen.js" "views/study/values.js"
};

/// Returns a router with a route under `root` for each of the page's files, and for the generated pictures and labels.
pub(super) fn routes<S: Clone + Send + Sync + 'static>(root: &str) -> Router<S> {
    let files = FILES.iter().chain(&[("", include_str!("../../web/page/index.html"))]);
    let files = files.map(|&(name, text)| (name.to_owned(), Bytes::from(text)));
    let generated = page_files::all().map(|(name, text)| (name, Bytes::from(text)));
    files.chain(generated).fold(Router::new(), |router, (name, body)| {
        let path = format!("{root}{name}");
        let respond = || async move { ([(CONTENT_TYPE, media_type(&name))], source_file(&name).unwrap_or(body)) };
        router.route(&path, get(respond))
    })
}

/// In a debug build, reads one of the page's files from the source tree, so that an edit shows without a rebuild.
/// Returns `None` in a release build. Also returns `None` for a file that is not in the source tree, such as a
/// generated picture.
fn source_file(name: &str) -> Option<Bytes> {
    if !cfg!(debug_assertions) {
        return None;
    }
    let name = if name.is_empty() { "index.html" } else { name };
    std::fs::read(format!("{}/src/web/page/{name}", env!("CARGO_MANIFEST_DIR"))).ok().map(Bytes::from)
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        Some("json") => "application/json",
        _ => "text/html; charset=utf-8",
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::engine::words::Language;

    #[test]
    fn the_page_uses_exactly_the_message_ids_of_each_language() {
        let quoted = |text: &'static str| text.split("'page_").skip(1).filter_map(|rest| rest.split('\'').next());
        let used: BTreeSet<_> =
            FILES.iter().flat_map(|&(_, text)| quoted(text)).map(|id| format!("page_{id}")).collect();
        for language in Language::ALL {
            let known: BTreeSet<_> = language.page_words().map(|(id, _)| id.to_owned()).collect();
            assert_eq!(used.symmetric_difference(&known).collect::<Vec<_>>(), [""; 0], "{language:?}");
            assert!(language.page_words().all(|(_, text)| !text.replace("{$", "").contains('{')), "{language:?}");
        }
    }
}
