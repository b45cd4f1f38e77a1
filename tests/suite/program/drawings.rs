//! Tests of the `diagram` subcommand, and of the sheets of puzzles that `puzzles --html` writes.

use std::fs;
use std::path::Path;

use zlapmy_lwa::{Position, RuleSet};

use crate::support::program::{pipe, run};

const PAGE_START: &str = "role=\"img\"";
const MARKUP: &str = "</title><script>&\u{1b}";
const MARKUP_AS_TEXT: &str = "&lt;/title&gt;&lt;script&gt;&amp; ";

fn output(arguments: &[&str], input: &str) -> String {
    let run = run(arguments, input);
    assert!(run.succeeded(), "{run:?}");
    run.out
}

/// Returns the text between each `start` and the next `end`.
fn between<'a>(text: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    text.split(start).skip(1).map(|rest| rest.split(end).next().unwrap()).collect()
}

/// Returns the content of each `text` element.
fn texts(svg: &str) -> Vec<&str> {
    between(svg, "<text ", "</text>").into_iter().map(|element| element.split_once('>').unwrap().1).collect()
}

/// Each diagram in the manual has its command as its title: `![…](images/NAME.svg "zlapmy-lwa diagram …")`. Run this
/// test with the variable `ZLAPMY_LWA_REDRAW` to write the files again.
#[test]
fn the_manuals_diagrams_are_what_their_commands_write() {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs");
    let pages = ["rules.md", "coach.md", "commands.md"].map(|name| fs::read_to_string(docs.join(name)).unwrap());
    let pictures = pages.iter().flat_map(|page| between(page, "](", ")"));
    let pictures = Vec::from_iter(pictures.filter_map(|link| link.strip_suffix('"')?.split_once(" \"zlapmy-lwa ")));
    assert!(pictures.len() > 20);
    for (file, command) in pictures {
        // Every second part of the command stands in quotes, and so is one argument.
        let parts = command.split('\'').zip([false, true].into_iter().cycle());
        let words = parts.flat_map(|(part, is_quoted)| part.split_terminator(move |c| c == ' ' && !is_quoted));
        let svg = output(&Vec::from_iter(words.filter(|word| !word.is_empty())), "");
        if std::env::var_os("ZLAPMY_LWA_REDRAW").is_some() {
            fs::write(docs.join(file), &svg).unwrap();
        }
        assert!(fs::read_to_string(docs.join(file)).unwrap().lines().eq(svg.lines()), "{file} is out of date");
    }
}

#[test]
fn a_diagram_shows_each_piece_and_names_the_squares_as_asked() {
    let svg = output(&["diagram", "--sfen", "1l1/+C2/3/1L1 w 2GEec 8"], "");
    let mut pieces = between(&svg, "<use href=\"#", "\"");
    pieces.sort();
    assert_eq!(
        pieces.join(" "),
        "first-elephant first-giraffe first-giraffe first-hen first-lion second-chick-far second-elephant-far \
         second-lion-far"
    );
    assert_eq!(texts(&svg).concat(), "321abcd");
    assert_eq!(texts(&output(&["diagram", "--lang", "ja"], "")).concat(), "ABC1234");
    let in_books = output(&["diagram", "--squares", "books", "--line", "B3-B2 △B2ぞう"], "");
    assert_eq!(texts(&in_books).concat(), "ABC123412");
    assert_eq!(in_books, output(&["diagram", "--squares", "books", "--line", "2c2b 1a2b"], ""));
}

#[test]
fn the_protocol_draws_the_same_diagram_as_the_subcommand() {
    let reply = pipe(r#"move 2c2b ; diagram lang ja {"title":"T","bottom":"second","arrows":["1a2b"]}"#);
    let reply: serde_json::Value = serde_json::from_str(reply.after("diagram ")[0]).unwrap();
    let flags = ["--lang", "ja", "--title", "T", "--second", "--arrows", "1a2b"];
    let sfen = ["diagram", "--sfen", "gle/1c1/1C1/ELG b - 1 moves 2c2b"];
    assert_eq!(reply["svg"], output(&[&sfen[..], &flags].concat(), ""));
}

#[test]
fn a_title_or_a_name_stays_text() {
    let game = "[White \"<b>Ala\"]\n1. Cxb3 Ga3 2. Gc2 *\n";
    for (arguments, expected) in [
        (&["diagram", "--title", MARKUP][..], MARKUP_AS_TEXT),
        (&["puzzles", "--html", "--title", MARKUP], MARKUP_AS_TEXT),
        (&["puzzles", "--html", "-", "--player", "<b>Ala"], "&lt;b&gt;Ala"),
    ] {
        let text = output(arguments, game);
        assert!(texts(&text).contains(&expected) && !text.contains("<script") && !text.contains("<b>"), "{text}");
    }
}

#[test]
fn a_sheet_has_six_puzzles_to_a_page_with_the_solver_at_the_bottom_and_then_their_answers() {
    let html = output(&["puzzles", "--html", "--count", "14", "--seed", "5", "--grade", "2"], "");
    let pages = Vec::from_iter(html.split(PAGE_START).skip(1).map(|page| between(page, "data-sfen=\"", "\"")));
    assert_eq!(Vec::from_iter(pages.iter().map(Vec::len)), [6, 6, 2, 6, 6, 2]);
    assert_eq!(pages[..3], pages[3..]);
    let listed = run(&["puzzles", "--json", "--count", "14", "--seed", "5", "--grade", "2"], "").json();
    assert_eq!(Vec::from_iter(listed.iter().map(|puzzle| puzzle["sfen"].as_str().unwrap())), pages[..3].concat());
    for puzzle in between(&html, "data-sfen=\"", PAGE_START) {
        let position = Position::from_sfen(puzzle.split('"').next().unwrap(), RuleSet::default()).unwrap();
        let opponent = format!("{:?}", !position.turn()).to_lowercase();
        let tiles = between(puzzle, "<use href=\"#", "\"");
        assert!(tiles.iter().all(|tile| tile.ends_with("-far") == tile.starts_with(&opponent)), "{position}");
    }
}

#[test]
fn a_picture_that_cannot_be_drawn_is_refused_with_its_cause() {
    let long_title = "x".repeat(101);
    for (arguments, cause) in [
        (&["diagram", "--arrows", "2c2a"][..], "cannot draw the move '2c2a'"),
        (&["diagram", "--line", "2c2b 2c2b"], "cannot draw the move '2c2b'"),
        (&["diagram", "--title", &long_title], "at most 100 characters"),
        (&["puzzles", "--html", "--count", "0"], "from 1 to 600 puzzles, not 0"),
        (&["puzzles", "--html", "--count", "601"], "from 1 to 600 puzzles, not 601"),
    ] {
        let run = run(arguments, "");
        assert!(run.status == Some(1) && run.out.is_empty() && run.err.contains(cause), "{run:?}");
    }
}
