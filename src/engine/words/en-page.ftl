# The labels of the board's web page, in English. The page's JavaScript fills in arguments such as { $side } by plain
# text replacement, so a message cannot use a Fluent selector, for example to choose a plural form.

## The language's name and its defaults. These are the only messages that are not labels.

page_language_name = English
page_sentence_gap = { sentence_gap }
page_default_squares = { default_squares }
# The rule set of a first visit: zlapmylwa or dobutsu.
page_default_rules = zlapmylwa

## The header, and status and error messages

page_title = Catch the Lion!
page_lessons = Lessons
page_play = Play
page_puzzles = Puzzles
page_study = Study
page_rules = The rules
page_sound = Sounds, and reading aloud
page_settings = Language and settings
page_close = Close
page_solving = The computer is learning the game: { $percent }%
page_waiting = One moment: the computer is still learning the game.
page_no_table = This device could not work out the table of values, so the values are guesses, and puzzles may be missing. Close other programs and reload the page, or try another browser.
page_lost = The connection to the program is lost. Your game is kept, and goes on as soon as “zlapmy-lwa board” runs again.
page_lost_token = The connection to the program is lost. Your game is kept, and I keep trying. If the program was started again, open its new address.
page_crashed = The computer player has stopped, and is being started again. Your game is kept.
page_unsupported = The computer player cannot run in this browser. It needs Chrome 110, Firefox 121, Safari 16.4 or a later one, and some free memory. Reload the page to try again.
page_crowded = Too many boards are open. Close another, and this one goes on.
page_storage_damaged = Something that this browser had kept could not be read, so that part starts afresh.
page_storage_later = Some of what this browser has kept comes from a newer release of the game. It is left as it is, and changes to it are not saved. Open the newer release to use it.
page_storage_unavailable = This browser does not let the page keep anything. You can play, but a reload starts afresh.
page_storage_full = This browser has no room left for the page, so what you do now may be gone after a reload. Save in Study what you want to keep.
page_failure = Something went wrong. A reload brings your game back. For a report of the bug: { $cause }
page_cannot_draw = Something went wrong, and the game cannot be shown. Your games and progress are kept. Reload the page. If that does not help, start this view afresh.
page_reload = Reload
page_reset_view = Start afresh
page_browsers = The game needs Chrome 110, Firefox 121, Safari 16.4 or a later version.
page_for_report = For a report of the bug: { $cause }

## The settings

page_language = Language
page_rules_note = Each player has one choice of rules. A game that has begun, a record and a link keep their own.
page_square_names = Names of the squares
page_squares_books = A1 to C4, as in books
page_squares_usi = 3a to 1d, as in USI

## The name of a move. Each message may use $side (▲ or △), $animal, $to and $promotion. If the mover has two animals
## that could make the move, page_move_twin tells them apart by the square $from, or by the word $twin.

page_move_step = { $animal } { $to }{ $promotion }
page_move_drop = { $animal } ↓{ $to }
page_move_twin = { $animal } { $from }–{ $to }{ $promotion }
page_promotion_mark = +
page_twin_left = left
page_twin_right = right
page_twin_forward = forward
page_twin_sideways = sideways
page_twin_back = back

## The board

page_lion = { lion }
page_giraffe = { giraffe }
page_elephant = { elephant }
page_chick = { chick }
page_hen = { hen }
page_first = Forest
page_second = Sky
page_board = The board
page_polish_rules = Polish rules
page_japanese_rules = Japanese rules
page_hand = Hand: { $side }
page_held = { $animal } in the hand: { $count }
page_empty = empty
page_reachable = you can go here
page_danger = the lion could be caught here
page_attacked = attacked
page_hinted = hint
page_marked = marked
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

page_computer = The computer, level { $level }
page_mercy_1 = The computer plays a little gently
page_mercy_2 = The computer plays gently
page_mercy_3 = The computer plays very gently
page_growing_at = The computer that grows with you, at step { $step } of { $steps }
page_step_up = You go up to step { $step }!
page_your_turn = Your turn.
page_turn_of = { $side } to move.
page_how_to_move = Tap an animal to see where it can go.
page_in_check = { lion_attacked }
page_try_threatened = { hint_try_threatened }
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
page_taken_back = That move is taken back. Try another one.
page_play_again = Play again
page_last_game = Last game
page_learn = Learn
page_study_game = Study
page_held_no_move = Your first move gave the win away.
page_held_one_move = You held the win for 1 move.
page_held_moves = You held the win for { $moves } moves.

## The "New game" dialog

page_opponent = Who do you play with?
page_growing = Grows with you
page_challenge = Challenge
page_challenge_note = Beat the perfect player. It moves first, so you can win, but only with hardly a slip. It opens in many ways.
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
page_level = Slide to fix the strength. { $opponent }
page_rule_set = Rules
page_zlapmylwa = Polish: Złapmy Lwa!
page_dobutsu = Japanese: Dōbutsu shogi
page_handicap = Handicap: animals to leave out
page_handicap_note = One side plays without them, and moves first: your opponent, unless you choose otherwise.
page_gives_handicap = I give the handicap instead
page_coordinates = Name the squares
page_earlier = Earlier games: { $count }
page_move_count = Moves: { $plies }
page_won_by = Winner: { $side }
page_won_by_you = You won.
page_won_by_computer = The computer won.
page_line_count = Side lines: { $count }
page_comment_count = Comments: { $count }
page_has_draft = An unfinished position
page_version_has = This version has: { $what }
page_start = Start

## The review after a game, and puzzles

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
page_try_another = Try another move.
page_hint_costs = The next hint shows the move, and makes the coming puzzles easier.
page_watch_solution = Watch the solution.
page_solved_count = Solved: { $solved }
page_grade = Difficulty { $grade } of 5
page_difficulty = Difficulty
page_ladder_note = Puzzles get harder as you solve them, and easier when they are too hard.
page_only_move = { puzzle_only_move }
page_saved = That was the only move.
page_own_mistake = The crossed move was a mistake. Look for a better one.
page_from_a_game = A mistake from a game
page_no_mistakes = The coach has found no mistake by that side.
page_many_mistakes = That side made more than { $most } mistakes. The { $most } easiest have become puzzles.
page_no_such_puzzle = No such puzzle was found. Choose another theme or difficulty.
page_bad_puzzle_link = This link holds no puzzle: it is damaged, or comes from a newer release.
page_puzzle_link = A link to this puzzle
page_kind = What to look for
page_mixed = Both
page_wins = Wins
page_defences = Defences
page_more_of_puzzles = Themes, rules and a link
page_theme = One theme
page_theme_capture = Catch the lion
page_theme_try = The far row
page_theme_lion_trap = Trap the lion
page_theme_lion_run = The lion's run
page_theme_drop = From the hand
page_theme_promotion = The hen
page_theme_free_piece = A free animal
page_theme_fork = A fork
page_theme_sacrifice = A sacrifice
page_theme_zugzwang = Having to move
page_theme_save_lion = Save your lion
page_theme_stop_try = Stop their lion
page_theme_hidden_danger = A hidden danger

## A sheet of puzzles to print

page_print = Print
page_sheet = A sheet of puzzles
page_sheet_new = New puzzles: difficulty { $grade }, { $theme }
page_sheet_mistakes = This player's mistakes
page_sheet_empty = This player has no mistakes to practise.
page_sheet_count = How many

## Lessons

page_all_lessons = All lessons
page_show_me = Show me
page_play_instead = Play a game
page_tasks_done = Stars: { $done } of { $tasks }
page_well_done = Well done!
page_stage_done = Well done! You have all the stars of this lesson.
page_not_that_move = Not that move. Try again.
page_see_what_follows = Look what happens then.
page_lesson_chick = The chick moves one square forward. Take it to the star.
page_lesson_giraffe = The giraffe moves one square forward, back or sideways. Take it to the star.
page_lesson_elephant = The elephant moves one square diagonally. Take it to the star.
page_lesson_lion = The lion moves one square in any direction. Take it to the star.
page_lesson_capture = Catch the animal with the star. It goes into your hand.
page_lesson_hen = On the far row a chick becomes a hen, who has more ways to go. Go to the star.
page_lesson_drop = Put the animal from your hand on the star.
page_lesson_catch = Catch the other lion, and you win!
page_lesson_save = Your lion is attacked. Save it!
page_lesson_guard = The animal with the shield is attacked. Guard it with another one.
page_lesson_try = Bring your lion safely to the far row, and you win!
page_lesson_stop_try = The other lion is about to reach your home row. Stop it!
page_lesson_trap = Attack the other lion, and leave it no way out.

## Players

page_sun = Sun
page_moon = Moon
page_flower = Flower
page_fish = Fish
page_heart = Heart
page_boat = Boat
page_tree = Tree
page_cloud = Cloud
page_apple = Apple
page_house = House
page_car = Car
page_umbrella = Umbrella
page_player_seat = You: { $player }. Change the player
page_who_plays = Who is playing?
page_new_player = New player: { $player }
page_for_grown_ups = For grown-ups
page_players_note = Up to { $most } players each have their own lessons, opponent, puzzles, games and studies. A browser may clear all that, so save a player to a file now and then.
page_save_player = Save to a file: { $player }
page_restore_player = Add a player from a file
page_player_restored = The player is back: { $player }.
page_player_joined = What the file holds has been added to this player: { $player }.
page_player_unchanged = This player is already here, with everything in the file: { $player }.
page_player_removed = Removed: { $player }.
page_same_child = Is it the same child?
page_picture_taken = The player in the file is { $player }. Someone with that picture has already played on this device. Nobody's progress is lost, whichever you choose.
page_join_players = The same child: join both as { $player }
page_other_child = If it is another child, choose a new picture for the child in the file.
page_player_damaged = This is no player's file, or it is damaged. Nothing has changed.
page_player_later = This file comes from a newer release. Nothing has changed.
page_players_crowded = There are { $most } players already. Remove one first.
page_player_no_room = This browser has no room for the player. Nothing has changed.
page_grown_ups_sum = To add or remove a player, type what { $one } times { $other } is
page_removal_note = Removing a player deletes their progress, games and studies for good.
page_remove_player = Remove: { $player }
page_overview = All players at a glance
page_player_name = Name: { $player }
page_lessons_done = Lessons: { $done } of { $lessons }
page_games_finished = Games: { $count }
page_puzzles_solved = Puzzles solved: { $solved }, difficulty { $grade }
page_mistakes_left = Mistakes to practise: { $count }

## Study

page_to_start = Start
page_back = Back
page_forward = Forward
page_to_end = End
page_open = Open
page_save = Save
page_edit = Set up a position
page_resume_draft = Go on setting up your position
page_flip = Turn the board
page_play_from_here = Play from here
page_leave_side_line = Back to the game
page_side_line = Side line
page_promote = Promote the line
page_delete_line = Delete the line
page_delete_moves = Delete from here
page_comment = Comment
page_has_comment = with a comment
page_comment_on_move = Your comment on { $move }
page_comment_on_start = Your comment on the start
page_all_moves = Show all moves on the board, the bad ones too
page_turning_point = Turning point: { $ply }. { $move }, by { $side }
page_never_turned = No move of the game changed its result.
page_learn_from = Practise the mistakes: { $side }
page_game_ends_here = The game ended here.
page_if_played_on = If it went on:
page_outlook_win = { $side } wins in { $moves } moves.
page_outlook_next_move = { $side } wins with the next move.
page_outlook_at_once = { $side } can win at once.
page_outlook_draw = Best play draws.
page_outlook_unsure = The value is not proven.
page_winning = Winning moves
page_drawing = Drawing moves
page_losing = Losing moves
page_unknown = Moves of unknown value
page_values_note = + wins, − loses, = draws. The number counts the winner's moves, to the end of best play.
page_best_line = The best line
page_move_list = The game
page_chart = A chart of who is winning after each move
page_chart_note = In the chart, a longer bar is a nearer win. ?? and ▲ change the result, ? is another mistake, and ?! only makes a win slower or a loss quicker.
page_played = { $side } played { $move }; the coach would play { $best }.
page_note_for = { note_for }
page_other_rules = This game, or one of its side lines, has a move that those rules do not allow.
page_tree_full = A study has room for { $plies } plies in a line, and { $moves } in all.
page_flip_short = Flip
page_open_whole = Open the whole page
page_bad_embedded_link = The link to this board is damaged, or comes from a newer release.
page_bad_link = This link is damaged, or comes from a newer release. Your last game stays on the board.

## Practising a study, and the course

page_practise = Practise
page_practise_side = Practise as { $side }
page_stop_practice = Show all
page_from_the_start = Again
page_find_move = Find { $side }'s move.
page_right_move = That's it!
page_also_good = That move is good too. Here, learn the one with the arrow.
page_play_this = Play the move with the arrow.
page_gives_result_away = That move makes the result worse.
page_nothing_to_practise = This side has no move to practise here.
page_practice_done = Finished! Positions that you know here: { $known } of { $total }.
page_will_come_back = The ones that you missed will come back.
page_course = Course
page_course_note = Sky, who moves second, can always win. The course shows how, and begins with the positions that you will need most against Challenge.
page_course_progress = Course positions known: { $known } of { $total }
page_course_part = Part { $part }
page_chapter = Chapter { $number }
page_no_course = The course needs the table of values, which this device could not work out.

## Opening and saving game records

page_open_game = Open a game
page_paste = Paste a record: KIF, PGN, a list of moves, an SFEN, or a link with the moves in it
page_choose_file = Or choose a file, or drop one here
page_which_game = Game number, from 1 to { $games }
page_previous_game = Previous game
page_next_game = Next game
page_link_without_moves = This link holds no game that can be read, and the board fetches nothing. On lishogi, export the game as KIF and open that.
page_file_unreadable = The browser cannot read this file.
page_file_too_large = This record is over 1 MB. Split it into smaller files.
page_game_too_long = This game is too large for the board, which takes { $plies } plies in a line, and { $moves } in all.
page_no_game = No game was found in this. The board reads KIF, PGN, lists of moves and SFEN.
page_line = Line { $line }
page_quoted = “{ $text }”
page_illegal_move = This move cannot be played there.
page_after_the_end = The game is over by then.
page_no_such_animal = The player who is to move has no such animal there.
page_out_of_reach = The animal does not move that way.
page_square_taken = The square is taken.
page_promotion = { refused_promotion }
page_ambiguous_move = This could mean more than one move.
page_no_move = This is not a move. A comment belongs in curly brackets.
page_stray_move = There is a move here, in a place where no moves are read.
page_lions = { $side } needs exactly one lion.
page_too_many_animals = There are too many of one animal: { $animal }. The game has two of each, and a hen counts as a chick.
page_bad_text = This cannot be read.
page_bracket = A bracket has no partner.
page_later_format = This game comes from a newer release.
page_numbering = The numbers of the moves do not follow each other. A line may be missing or repeated.
page_broken_side_line = A side line cannot be read from here on, so its rest is left out.
page_two_readings = These moves make a game whichever end row 1 is at. Check that this is the right one.
page_player_order = It is not clear whether Black or White moved first. Check the players' names.
page_boundary = It is not clear whether a new game begins here. Check that the game is whole.
page_results_differ = The record gives a result that does not fit the rest of it.
page_incomplete = A part of the record may be missing.
page_encoding = The file's encoding had to be guessed, so check the names.
page_damaged_text = Some letters cannot be read.
page_skipped = This text belongs to no game, and is left out with any like it.
page_swap_flanks = The game gets further if 左 and 右 are swapped in the file, which one app confuses.
page_read_from_top = Read with row 1 at the top
page_read_from_bottom = Read with row 1 at the bottom
page_read_as_japanese = Read under the Japanese rules
page_read_as_polish = Read under the Polish rules
page_open_part = Open the moves before it
page_save_game = Save the game
page_with_notes = Add the coach's notes to the file
page_picture = Picture
page_picture_options = Options for the picture
page_picture_title = Title
page_picture_arrows = Draw the study's next moves as arrows
page_export_warning = The { $format } file will not hold everything:
page_link_too_long = This study is too long for a link. Save it as a file.
page_link = A link to this game and position
page_copy = Copy the link
page_copied = Copied.
page_copy_yourself = The link is selected: copy it from there.

## The position editor

page_editor_help = Move any animal anywhere. Tap an empty place to add one.
page_put_on = Put on { $square }
page_cancel = Cancel
page_turn_round = Other side
page_remove = Remove
page_to_move = To move: { $side }
page_start_position = Starting position
page_clear = Clear the board
