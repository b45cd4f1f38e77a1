# The labels of the board's page, in English. The page fills in the arguments, so no message may select on one.

## The header, and news

page_title = Catch the Lion!
page_play = Play
page_puzzles = Puzzles
page_study = Study
page_rules = The rules
page_sound = Sounds, and reading aloud
page_other_language = PL: po polsku
page_close = Close
page_solving = The computer is learning the game: { $percent }%
page_waiting = One moment: the computer is still learning the game.
page_no_table = The table of values could not be made, probably for lack of memory. So they are guesses, and there are no puzzles.
page_lost = The connection to the program is lost. Your game is kept, and goes on as soon as “zlapmy-lwa board” runs again.
page_lost_token = The connection to the program is lost. Your game is kept, and I keep trying. If the program was started again, open its new address.
page_crashed = The computer player has stopped, and is being started again. Your game is kept.
page_unsupported = The computer player cannot start in this browser. It needs Chrome 110, Firefox 121, Safari 16.4 or a later one, and some free memory.
page_crowded = Too many boards are open. Close another, and this one goes on.
page_storage_damaged = Something that this browser had kept could not be read, so that part starts afresh.
page_storage_unavailable = This browser does not let the page keep anything. You can play, but a reload starts afresh.
page_failure = Something went wrong: { $cause }

## The board

page_lion = { lion }
page_giraffe = { giraffe }
page_elephant = { elephant }
page_chick = { chick }
page_hen = { hen }
page_first = Forest
page_second = Sky
page_board = The board
page_hand = Hand: { $side }
page_held = { $animal } in the hand: { $count }
page_empty = empty
page_reachable = you can go here
page_danger = the lion could be caught here
page_attacked = attacked
page_hinted = hint
page_not_yours = { refused_not_your_piece }
page_won_by_capture = { won_by_capture }
page_lost_by_capture = { lost_by_capture }
page_won_by_try = { won_by_try }
page_lost_by_try = { lost_by_try }
page_won_by_no_move = { won_by_no_move }
page_lost_by_no_move = { lost_by_no_move }
page_ended_by_capture = { $loser }'s lion has been caught.
page_ended_by_try = { $winner }'s lion is safe on the far row.
page_ended_by_no_move = { $loser } has no move left.
page_drawn_by_repetition = { drawn_by_repetition }
page_drawn_by_tries = { drawn_by_tries }

## The rules

page_goal = { goal } { dots }
page_gait_lion = { lion.gait }
page_gait_giraffe = { giraffe.gait }
page_gait_elephant = { elephant.gait }
page_gait_chick = { chick.gait }
page_gait_hen = { hen.gait }
page_hands = { hands }
page_other_endings = { other_endings }
page_rule_sets = The Polish rules add two bans to the Japanese ones. { polish_bans }
page_keys = On a keyboard, Tab and the arrows go from square to square, Enter picks an animal up and puts it down, and Esc lets it go.

## Play

page_you = You
page_computer = The computer, level { $level }
page_your_turn = Your turn.
page_turn_of = { $side } to move.
page_how_to_move = Tap an animal to see where it can go.
page_in_check = { lion_attacked }
page_thinking = The computer's turn.
page_you_win = You win!
page_computer_wins = The computer wins.
page_side_wins = { $side } wins!
page_drawn = It is a draw.
page_new_game = New game
page_undo = Undo
page_hint = Hint
page_coach = Coach
page_coach_on = The coach is watching, and will stop you at a mistake that is not too hard to see.
page_coach_off = The coach stays quiet until the game is over.
page_try_again = Try again
page_go_on = Play on
page_learn = Learn
page_study_game = Study

## A new game

page_opponent = Who do you play with?
page_step_1 = Beginner
page_step_2 = Learner
page_step_3 = Clever
page_step_4 = Strong
page_step_5 = Perfect
page_two_people = Two people
page_side = Your side
page_be_first = moves first
page_be_second = moves second
page_more = More
page_level = The computer's level: { $level } of 20
page_rule_set = Rules
page_zlapmylwa = Polish: Złapmy Lwa!
page_dobutsu = Japanese: Dōbutsu shogi
page_handicap = Handicap: animals to leave out
page_handicap_note = One side plays without them, and moves first: your opponent, unless you choose otherwise.
page_gives_handicap = I give the handicap instead
page_coordinates = Name the squares
page_start = Start

## Learning from a game, and puzzles

page_replay = Show again
page_solution = Solution
page_skip = Skip
page_next = Next
page_done = Done
page_find_better = Look for a better move.
page_mended = { retry_mended }
page_best_move = { retry_solution }
page_seeking_puzzle = Looking for a puzzle…
page_win_in_one = Win in one move.
page_win_in_many = Win in { $moves } moves.
page_solved = { puzzle_solved }
page_watch_solution = Watch the solution.
page_solved_count = Solved: { $solved }
page_grade = Difficulty { $grade } of 5
page_difficulty = Difficulty
page_ladder_note = Puzzles get harder as you solve them, and easier when they are too hard.

## Study

page_to_start = Start
page_back = Back
page_forward = Forward
page_to_end = End
page_open = Open
page_save = Save
page_edit = Set up a position
page_flip = Turn the board
page_play_from_here = Play from here
page_replace_game = A game is under way in Play. This one will take its place.
page_leave_side_line = Back to the game
page_outlook_win = { $side } wins in { $plies } plies.
page_outlook_at_once = { $side } can win at once.
page_outlook_draw = Best play draws.
page_outlook_unsure = The value is not proven.
page_winning = Winning moves
page_drawing = Drawing moves
page_losing = Losing moves
page_unknown = Moves of unknown value
page_values_note = + wins, − loses, = draws. The number counts plies, the moves of both sides, to the end of best play.
page_best_line = The best line
page_course = The game
page_course_note = A longer bar is a nearer win. ?? and ▲ change the result; ?! only makes a win slower or a loss quicker.
page_chart = A chart of who is winning after each move
page_comment = { $move } was played; the coach would play { $best }.
page_other_rules = This game is not legal under those rules: { $cause }
page_bad_link = This link is damaged, or comes from a newer release. The board shows your last game instead.

## Records

page_open_game = Open a game
page_paste = Paste a record: KIF, PGN, a list of moves, an SFEN, or a link with the moves in it
page_choose_file = Or choose a file
page_rows = Where is row 1 in moves like b2b3?
page_rows_auto = As the format says
page_rows_top = At the top
page_rows_bottom = At the bottom
page_which_game = Game number, from 1 to { $games }
page_previous_game = Previous game
page_next_game = Next game
page_link_without_moves = This link holds no game that can be read, and the board fetches nothing. On lishogi, export the game as KIF and open that.
page_bad_record = This record cannot be read: { $cause }
page_file_too_large = This record is over 1 MB. “zlapmy-lwa analyze” reads files of any size.
page_file_unreadable = The browser cannot read this file.
page_game_too_long = The board takes games of up to { $plies } plies. “zlapmy-lwa analyze” takes longer ones.
page_save_game = Save the game
page_link = A link to this game and position
page_copy = Copy the link
page_copied = Copied.
page_copy_yourself = The link is selected: copy it from there.

## The editor

page_editor_help = Move any animal anywhere. Tap an empty place to add one.
page_put_on = Put on { $square }
page_cancel = Cancel
page_turn_round = Other side
page_remove = Remove
page_to_move = To move: { $side }
page_start_position = Starting position
page_clear = Clear the board
page_bad_position = This position cannot be played: { $cause }
