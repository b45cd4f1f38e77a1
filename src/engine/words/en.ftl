# The program's sentences in English. claims.rs and labels.rs list the arguments of each message.
# An animal's attributes are passed as arguments too: if $animal is the lion, $animal-a is the attribute .a of `lion`.
# Every message also gets $squares, which is `on`, `only`, `books` or `off`: see `Squares` in mod.rs.

## Settings: what stands between two sentences, and the usual names of the squares, which is `usi` or `books`.

sentence_gap = {" "}
default_squares = usi

## Animals. The attribute .gait says how the animal moves, and .typed lists other words that a player may type for it.

lion = lion
    .a = a lion
    .gait = one square in any direction
    .typed = lions
giraffe = giraffe
    .a = a giraffe
    .gait = one square forward, back or sideways
    .typed = giraffes
elephant = elephant
    .a = an elephant
    .gait = one square diagonally
    .typed = elephants
chick = chick
    .a = a chick
    .gait = one square forward
    .typed = chicks chicken
hen = hen
    .a = a hen
    .gait = one square, but not diagonally back
    .typed = hens

animal = { $animal }
gait = { $animal-gait }

## The rules

goal = Catch the other lion, or bring yours safely to the far row.
hands = An animal that you catch is yours: put it on an empty square instead of moving. A chick that steps onto the far row becomes a hen.
polish_bans = A lion may not step onto an attacked square, and a chick may not be put on the far row.
other_endings = Who has no move left loses. The same position three times is a draw.
dots = The dots show where an animal can step.

refused_game_over = The game is over.
refused_no_piece = You have no such animal there.
refused_not_your_piece = That animal is not yours.
refused_out_of_reach = The { $animal } cannot go there. It moves { $animal-gait }.
refused_own_piece_in_the_way = Your own animal stands on that square.
refused_lion_into_attack = Your lion may not step onto an attacked square: it could be caught there.
refused_promotion = A chick becomes a hen exactly when it steps onto the far row.
refused_not_in_hand = You have no { $animal } in your hand.
refused_drop_on_piece = An animal from your hand needs an empty square.
refused_chick_on_far_rank = A chick may not be put on the far row: it could never move from there.
allowed = You may play that.

won_by_capture = You have caught the computer's lion.
lost_by_capture = The computer has caught your lion.
won_by_try = Your lion is safe on the far row.
lost_by_try = The computer's lion is safe in your home row.
won_by_no_move = The computer has no move left.
lost_by_no_move = You have no move left.
drawn_by_repetition = The same position has come up three times.
drawn_by_tries = Both lions are safe on the far rows.

## Descriptions of a move: in short, as a list entry, as a move that was made, and as a move that can be made

named_move = { $animal } { $kind ->
        [drop] ↓
       *[step] { $twin ->
            [none] {""}
           *[other] { $from }–
        }
    }{ $to }
book_move = { $kind ->
        [drop] { $letter }*
       *[step] { $from }-
    }{ $to }{ $promotes ->
        [yes] +
       *[no] {""}
    }

listed = { $mv } ({ $kind ->
        [drop] { $animal } from the hand to { $to }
        [capture] { $animal } { $from } → { $to }, catches the { $prey }
       *[step] { $animal } { $from } → { $to }
    }{ $promotes ->
        [yes] , becomes a hen)
       *[no] )
    }
listed_drops = { $animal } from the hand to { $targets }

on_square = { $squares ->
        [off] {""}
       *[on] {" "}on { $to }
    }
to_square = { $squares ->
        [off] {""}
       *[on] {" "}to { $to }
    }
onto_board = { $squares ->
        [off] on the board
       *[on] on { $to }
    }
from_square = { $squares ->
        [off] {""}
       *[on] { $twin ->
            [none] {""}
           *[other] {" "}from { $from }
        }
    }
in_notation = { $squares ->
        [on] {" "}({ $mv })
       *[other] {""}
    }

did = { $kind ->
        [drop] You put { $animal-a } { onto_board }.
        [capture] Your { $animal } caught your opponent's { $prey }{ on_square }.
       *[step] You moved your { $animal }{ to_square }.
    }
your_action = { $kind ->
        [drop] put { $animal-a } { onto_board }
        [capture] catch your opponent's { $prey }{ on_square } with your { $animal }{ from_square }
       *[step] move your { $animal }{ from_square }{ to_square }
    }
their_action = { $kind ->
        [drop] put { $animal-a } { onto_board }
        [capture] catch your { $prey }{ on_square } with their { $animal }{ from_square }
       *[step] move their { $animal }{ from_square }{ to_square }
    }
how_soon = { $moves ->
        [one] at once
       *[other] in { $moves } moves
    }

## What is wrong with a move

repeated = The same position has come up for the third time, and that is a draw.
gave_try = Now your opponent's lion is safe in your home row, so your opponent has won.
still_wins = That still wins, but more slowly.
hung_lion = { $squares ->
        [off] Now your opponent's { $animal } can catch your lion.
       *[on] Now your opponent's { $animal } on { $from } can catch your lion.
    }
allowed_try = { $squares ->
        [off] Now your opponent's lion can step safely into your home row, and win.
       *[on] Now your opponent's lion can step safely to { $to }, in your home row, and win.
    }
allowed_win = Now your opponent can { their_action }, and win { how_soon }.
loses = Now your opponent can win { how_soon }.
missed_capture = You could have caught your opponent's lion!
missed_try = Your lion could have reached the far row safely!
missed_win = You could have won { how_soon }.

their_fork = Then that { $animal } attacks two of your animals at once.
their_sacrifice = That { $animal } is bait.
their_free_piece = You lose your { $prey } and get nothing for it.
their_zugzwang = In the end you have to move, and each of your moves loses.
their_no_move = In the end you have no move left, and that loses the game.
their_drop = Watch the animals in your opponent's hand, too.
their_promotion = That chick becomes a hen.
their_lion_run = In the end your opponent's lion reaches your home row.
their_lion_trap = In the end your lion has nowhere to run.

your_fork = One of your animals can attack two at once.
your_sacrifice = Sometimes it pays to give an animal away.
your_free_piece = One of your opponent's animals is not guarded well.
your_zugzwang = In the end your opponent has to move, and each of their moves loses.
your_no_move = Your opponent loses when they have no move left.
your_drop = Remember the animals in your hand.
your_promotion = Your chick can become a hen.
your_lion_run = In the end your lion reaches the far row.
your_lion_trap = In the end your opponent's lion has nowhere to run.

better = Better: { your_action }{ in_notation }.
better_alike = { $squares ->
        [off] { $kind ->
            [drop] Better: put the { $animal } on another square.
           *[step] Better: make another move with { $animal-a }.
        }
       *[on] { better }
    }
holds_longer = It was hard already, but you could have held out longer: { your_action }{ in_notation }.
instead = I would { your_action }{ in_notation }.
line = It could go: { $moves }.

## A review

at_move = Move { $number }:
review_no_moves = You have made no move to talk about yet.
review_flawless = You made no mistake: you found a best move every time!
review_inexact = You played well. You did not always find the very best move, but you made no real mistake.
review_always_lost = You had the harder side: your opponent could win whatever you played.
review_hidden = You could have played better at least once, but it takes a long look ahead to see why.
review_harder = Here is one move to learn from. It is a hard one.
review_mistakes = { $count ->
        [one] Here is one move to learn from.
       *[other] Here are { $count } moves to learn from.
    }
review_more = Have a look at { $count ->
        [one] move { $last }
       *[other] moves { $earlier } and { $last }
    }, too.
review_none_found = I have no mistake to show you.
review_unsure = I could not work everything out, so I may have missed something.
well_done = Well done at move { $number }!
well_done_here = Well done!
praise_win = That wins { how_soon }, and no other move is as quick.
praise_defence = After any other move, your opponent could have won { how_soon }.

attempt_best = Yes! No move is better.
attempt_good = Yes, that is a good move.
attempt_shorter = Another move holds out longer.
attempt_hidden = There is a better move, but it is hard to see why.
attempt_unsure = I could not work that move out to the end.

## Hints

hint_capture = You can catch your opponent's lion!
hint_try = Your lion can reach the far row safely!
hint_win = You can win { $moves ->
        [one] at once!
       *[other] in { $moves } moves.
    }
hint_hopeless = No move can save your game now.
hint_undo = You can take a move back.
lion_attacked = Watch out: your lion is attacked!
hint_try_threatened = Watch out: your opponent's lion is about to reach your home row!
hint_lost = It is hard now. Look for the move that holds out longest.
hint_prey = You can catch one of your opponent's animals.
hint_pitfall = Careful: there is a move here that loses { how_soon }.
hint_only_move = Watch out: every move but one loses { how_soon }!
hint_threat = Your opponent threatens to { their_action }.
hint_calm = None of your moves loses quickly. Choose calmly.
hint_unclear = Take your time, and look at each of your moves.
hint_piece = { $kind ->
        [drop] Look at the { $animal } in your hand.
       *[step] { $squares ->
            [off] Look at your { $animal }.
           *[on] Look at your { $animal } on { $from }.
        }
    }
hint_move = Try this: { your_action }{ in_notation }.

## Playing in the terminal. Each command_* message must be one word. A player may type it whichever language is set.

command_moves = moves
    .typed = legal list
command_hint = hint
command_undo = undo
    .typed = back
command_board = board
    .typed = d
command_help = help
    .typed = ?
command_quit = quit
    .typed = exit q resign
command_review = review
command_retry = retry
command_solution = solution
command_skip = skip
    .typed = next

# The words of a typed move. `TypedWord` in typing.rs gives the meaning of each list.
typed_catch = catch catches
typed_step = move go
typed_drop = put drop hand
typed_from = from
typed_object = {""}
typed_filler = to on the my your opponent's an with

title = Złapmy Lwa! Level { $level }
your_hand = Your hand
computers_hand = Computer's hand
type_briefly = Type a move, such as { $squares ->
        [books] B3-B2 or chick B2
       *[on] 2c2b or chick 2b
    }. Or type: { $commands }.
type_in_full = { $squares ->
        [books] Type a move: B3-B2, or B3 B2, or chick B2. From your hand: put chick B2, or C*B2.
       *[on] Type a move: 2c2b, or 2c 2b, or chick 2b. From your hand: put chick 2b, or C*2b.
    }
type_commands = Or type: { $commands }.
your_move = Your move:
you_played = You: { $text }
computer_played = Computer: { $text }
which_move = Which one do you mean?
legal_moves = You can play:
not_understood = I do not understand that.
hint = Hint: { $text }
hint_again = Type { command_hint } again for more.
nothing_to_undo = There is no move to take back.
result = { $result ->
        [win] You win!
        [draw] It is a draw.
       *[loss] The computer wins.
    }
ask_review = Press Enter for the review, or type { command_undo }:
ask_retry = Type { command_retry } to try again, or press Enter to finish:
review_title = Review: { $text }
retry_task = Back to move { $number }. Look for a better move than { $mv }.
retry_nothing = I have no move for you to try again.
retry_solution = That is the move that I would play.
retry_mended = That is better than before.
ask_next_mistake = Press Enter for the next move to try again:
ask_game = Press Enter to go back to the game:
try_again = Try again.
record_title = The record, for `zlapmy-lwa analyze`:
record_rescued = The game is saved in { $path }. `play --resume` goes on from there.
solving = solving { $table }
board_is_open = The board is open at that address until you press Ctrl-C here.
board_no_browser = No browser could be started. Open the address in one yourself.
board_other_port = Port { $usual } is in use, so this is another. A browser keeps separate games for each port.

## Puzzles

puzzle_task = Win { $moves ->
        [one] in one move
       *[other] in { $moves } moves
    }.
puzzle_only_move = Find the only move that does not lose.
puzzle_title = Puzzle { $number }: { $task }
puzzle_right = Right! Go on.
puzzle_slower = That wins too, but it takes { $moves } moves. There is a quicker way.
puzzle_wins = That wins.
puzzle_wrong = That does not win.
puzzle_not_in_time = That does not win { $moves ->
        [one] in one move
       *[other] in { $moves } moves
    }.
puzzle_solved = Solved!
puzzle_solution = The solution:
puzzle_score = You solved { $solved } { $solved ->
        [one] puzzle
       *[other] puzzles
    } out of { $posed }.
ask_next = Press Enter for the next puzzle, or type { command_quit }:

## The course. A sentence about a move is shown after that move.

course_chapter = Chapter { $number }: { $name }
course_saves_lion = This saves your lion.
course_stops_try = This stops your opponent's lion from reaching your home row.
course_only_win = No other move wins.
course_win = You win { how_soon }.

## A sheet of puzzles to print

sheet_title = Puzzles
sheet_instruction = Your animals are at the bottom. Draw your first move as an arrow.
sheet_answers = Answers. Dark arrows are your moves, and white arrows your opponent's.
sheet_find_better = Find a better move than ×.
sheet_rules = { $rules ->
        [dobutsu] Japanese rules
       *[zlapmylwa] Polish rules
    }

## The coach's notes in a record

note_on_game = The coach of zlapmy-lwa has added notes for level { $level }. A move without a note may still be a mistake that is hard to see.
note_for = Coach's note for { $player }:

## The analyze subcommand. Its readers are adults, so these messages may use terms such as "ply".

analyze_game = Game { $number } ({ $variant }): { $start }
analyze_players = { $first } (first) v { $second } (second)
analyze_no_table = There is no table: the values marked ~ are estimates from a search, in plies or in chicks.
analyze_side = { $side }
analyze_unnamed = the { $side } player
analyze_verdict = { $verdict }
analyze_column_ply = ply
analyze_column_side = side
analyze_column_move = move
analyze_column_value = value
analyze_column_best = best
analyze_column_verdict = verdict
analyze_column_best_moves = best moves
analyze_turned = The game turned at ply { $ply }: { $player }'s { $mv } turned a { $before } into a { $after }. Best: { $best }.
analyze_repeated = The game turned at ply { $ply }: { $player }'s { $mv } repeated a win away. Best: { $best }.
analyze_never_turned = No move changed the result.
analyze_no_turn_found = Whether a move changed the result is not proven.
analyze_ending = { $ending ->
        [no-legal-move] no legal move
        [both-tries] both tries
       *[other] { $ending }
    }
analyze_won = Result: the { $side } player wins ({ analyze_ending }).
analyze_drawn = Result: a draw ({ analyze_ending }).
analyze_stated_win = The record says that the { $side } player won.
analyze_stated_draw = The record says that it was a draw.
analyze_to_move = The { $side } player is to move, with the value { $value }:
analyze_review = Review for { $player }: { $text }
analyze_column_games = games
analyze_column_moves = moves
analyze_column_chances = chances
analyze_column_blunders = blunders
analyze_column_rate = rate
analyze_column_player = player
analyze_nameless = ({ $side } player, no name)
analyze_blunder_note = A blunder makes the result worse. The rate counts the chances: moves where one could be made.
analyze_estimate_note = There is no table for some games: the rates marked ~ are estimates from a search.
