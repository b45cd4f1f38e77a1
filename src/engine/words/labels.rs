//! The sentences that state no fact about a particular game: titles, prompts and the rules. Each has a method of
//! [`Words`], and a Fluent message of the same name in every language.

use super::argument::Argument;
use super::{MoveParts, Words};
use crate::rules::{Animal, Color};

/// Defines a method of [`Words`] for each listed sentence, and a test-only method `$samples` that formats all of them.
macro_rules! labels {
    ($samples:ident: $($name:ident($($argument:ident: $kind:ty),*);)*) => {
        impl Words {
            $(pub(crate) fn $name(self, $($argument: $kind),*) -> String {
                let arguments = &mut self.arguments();
                $($argument.set(stringify!($argument), self, arguments);)*
                self.language.message(stringify!($name), Some(arguments))
            })*

            /// Returns the id and the text of each sentence in this macro call, formatted with sample arguments.
            /// `round` selects which sample values are used.
            #[cfg(test)]
            pub(super) fn $samples(self, round: usize) -> Vec<(&'static str, String)> {
                vec![$((stringify!($name), self.$name($(<$kind as super::tests::Sample>::sample(round)),*))),*]
            }
        }
    };
}

labels! {
    note_samples:
    note_on_game(level: usize);
    note_for(player: &str);
    course_chapter(number: usize, name: &str);
    analyze_unnamed(side: Color);
}

labels! {
    terminal_samples:
    animal(animal: Animal);
    gait(animal: Animal);

    goal();
    hands();
    polish_bans();
    other_endings();
    dots();

    listed_drops(animal: Animal, targets: &str);

    title(level: usize);
    your_hand();
    computers_hand();
    type_briefly(commands: &str);
    type_in_full();
    type_commands(commands: &str);
    your_move();
    you_played(text: &str);
    computer_played(text: &str);
    which_move();
    legal_moves();
    not_understood();
    hint(text: &str);
    hint_again();
    nothing_to_undo();
    ask_review();
    ask_retry();
    review_title(text: &str);
    retry_task(number: usize, mv: MoveParts);
    retry_nothing();
    retry_solution();
    ask_next_mistake();
    ask_game();
    try_again();
    record_title();
    record_rescued(path: &str);
    solving(table: &str);

    puzzle_title(number: usize, task: &str);
    puzzle_solution();
    puzzle_score(solved: usize, posed: usize);
    ask_next();

    analyze_game(number: usize, variant: &str, start: &str);
    analyze_players(first: &str, second: &str);
    analyze_no_table();
    analyze_side(side: Color);
    analyze_column_ply();
    analyze_column_side();
    analyze_column_move();
    analyze_column_value();
    analyze_column_best();
    analyze_column_verdict();
    analyze_column_best_moves();
    analyze_stated_win(side: Color);
    analyze_stated_draw();
    analyze_review(player: &str, text: &str);
    analyze_column_games();
    analyze_column_moves();
    analyze_column_chances();
    analyze_column_blunders();
    analyze_column_rate();
    analyze_column_player();
    analyze_nameless(side: Color);
    analyze_blunder_note();
    analyze_estimate_note();
}

labels! {
    board_samples:
    board_is_open();
    board_no_browser();
    board_other_port(usual: &str);
}

labels! {
    sheet_samples:
    sheet_title();
    sheet_answers();
    sheet_instruction();
    sheet_find_better();
    sheet_rules(rules: &str);
}
