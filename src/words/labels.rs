//! The list of all sentences. Each is a method of [`Words`], and a message of the same name in every catalogue.

use fluent_bundle::FluentArgs;
#[cfg(feature = "cli")]
use {crate::coach::Verdict, crate::rules::Color, crate::rules::Ending, std::cmp::Ordering};

use super::Words;
use super::argument::Argument;
use crate::rules::{Animal, Move, Square};

/// Makes a method for each sentence of a list, and one that gives the tests a sample of each.
macro_rules! sentences {
    ($samples:ident: $($name:ident($($argument:ident: $kind:ty),*);)*) => {
        impl Words {
            $(pub(crate) fn $name(self, $($argument: $kind),*) -> String {
                let arguments = &mut FluentArgs::new();
                arguments.set("squares", if self.hides_squares { "off" } else { "on" });
                $($argument.set(stringify!($argument), self, arguments);)*
                self.language.message(stringify!($name), Some(arguments))
            })*

            /// Each of these sentences by its name, with the samples of this `round` as its arguments.
            #[cfg(all(test, feature = "board"))]
            pub(super) fn $samples(self, round: usize) -> Vec<(&'static str, String)> {
                vec![$((stringify!($name), self.$name($(<$kind as super::tests::Sample>::sample(round)),*))),*]
            }
        }
    };
}

sentences! {
    engine_samples:
    refused_game_over();
    refused_no_piece();
    refused_not_your_piece();
    refused_out_of_reach(animal: Animal);
    refused_own_piece_in_the_way();
    refused_lion_into_attack();
    refused_promotion();
    refused_not_in_hand(animal: Animal);
    refused_drop_on_piece();
    refused_chick_on_far_rank();
    allowed();

    did_step(animal: Animal, to: Square);
    did_capture(animal: Animal, prey: Animal, to: Square);
    did_drop(animal: Animal, to: Square);
    do_step(animal: Animal, to: Square);
    do_capture(animal: Animal, prey: Animal, to: Square);
    do_drop(animal: Animal, to: Square);

    repeated();
    still_wins();
    hung_lion(animal: Animal, from: Square);
    allowed_try(to: Square);
    allowed_win(action: &str, moves: usize);
    allowed_loss();
    missed_capture();
    missed_try();
    loses_instead(moves: usize);
    missed_win(moves: usize);
    their_fork(animal: Animal);
    their_sacrifice(animal: Animal);
    their_free_piece(prey: Animal);
    their_zugzwang();
    their_no_move();
    their_drop();
    their_promotion();
    their_lion_run();
    their_lion_trap();
    your_fork();
    your_sacrifice();
    your_free_piece();
    your_zugzwang();
    your_no_move();
    your_drop();
    your_promotion();
    your_lion_run();
    your_lion_trap();
    better(action: &str, mv: Move);
    holds_longer(action: &str, mv: Move);

    at_move(number: usize, text: &str);
    review_no_moves();
    review_flawless();
    review_inexact();
    review_hidden();
    review_harder();
    review_mistakes(count: usize);
    review_unsure();
    well_done(number: usize);
    praise_win(moves: usize);
    praise_defence(moves: usize);
    attempt_best();
    attempt_good();
    attempt_enough();
    attempt_bad();

    hint_capture();
    hint_try();
    hint_win(moves: usize);
    hint_hopeless();
    hint_lion_attacked();
    hint_try_threatened();
    hint_lost();
    hint_prey();
    hint_pitfall();
    hint_calm();
    hint_piece(animal: Animal, from: Square);
    hint_hand(animal: Animal);
    hint_move(action: &str, mv: Move);

    puzzle_task(moves: usize);
    puzzle_right();
    puzzle_slower(moves: usize);
    puzzle_wrong();
    puzzle_solved();
}

#[cfg(feature = "cli")]
sentences! {
    terminal_samples:
    animal(animal: Animal);
    gait(animal: Animal);

    goal();
    hands();
    polish_bans();
    other_endings();
    dots();
    ending_capture();
    ending_try();
    ending_no_legal_move();
    ending_repetition();
    ending_both_tries();

    listed_step(animal: Animal, from: Square, to: Square);
    listed_capture(animal: Animal, from: Square, to: Square, prey: Animal);
    listed_drop(animal: Animal, to: Square);
    listed_drops(animal: Animal, targets: &str);
    listed_promotion(step: &str);

    line(moves: &str);

    review_more(count: usize, earlier: &str, last: &str);

    command_moves();
    command_hint();
    command_undo();
    command_board();
    command_help();
    command_quit();
    command_review();
    command_retry();
    command_solution();
    command_skip();
    title(level: usize);
    your_hand();
    computers_hand();
    type_briefly(commands: &str);
    type_in_full();
    type_commands(commands: &str);
    your_move();
    you_played(text: &str);
    computer_played(text: &str);
    lion_attacked();
    which_move();
    legal_moves();
    not_understood();
    hint(text: &str);
    hint_again();
    nothing_to_undo();
    result(result: Ordering);
    ask_review();
    ask_retry();
    review_title(text: &str);
    retry_task(number: usize, mv: Move);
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
    analyze_unnamed(side: Color);
    analyze_verdict(verdict: Verdict);
    analyze_column_ply();
    analyze_column_side();
    analyze_column_move();
    analyze_column_value();
    analyze_column_best();
    analyze_column_verdict();
    analyze_column_best_moves();
    analyze_turned(ply: usize, player: &str, mv: Move, before: Ordering, after: Ordering, best: &str);
    analyze_repeated(ply: usize, player: &str, mv: Move, best: &str);
    analyze_never_turned();
    analyze_ending(ending: Ending);
    analyze_won(side: Color, how: &str);
    analyze_drawn(how: &str);
    analyze_stated_win(side: Color);
    analyze_stated_draw();
    analyze_to_move(side: Color, value: &str);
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

#[cfg(feature = "board")]
sentences! {
    board_samples:
    board_is_open();
    board_no_browser();
    board_other_port(usual: &str);
}
