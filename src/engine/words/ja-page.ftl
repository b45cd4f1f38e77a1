# The labels of the board's web page, in Japanese. The page's JavaScript fills in arguments such as { $side } by plain
# text replacement, so a message cannot use a Fluent selector.
#
# What a child reads is in kana, with a space between phrases. Errors, Study, records and the grown-ups' dialogs use
# kanji. For the way in which moves are counted, see ja.ftl.

## The language's name and its defaults

page_language_name = 日本語
page_sentence_gap = { sentence_gap }
page_default_squares = { default_squares }
page_default_rules = dobutsu

## The header, and status and error messages

page_title = ライオンを つかまえよう！
page_lessons = レッスン
page_play = あそぶ
page_puzzles = もんだい
page_study = 検討
page_rules = ルール
page_sound = おと・よみあげ
page_settings = ことばと せってい
page_close = とじる
page_solving = コンピューターが べんきょうちゅう：{ $percent }%
page_waiting = ちょっと まってね。コンピューターが べんきょうちゅうだよ。
page_no_table = この端末では解析表を作れませんでした。評価は推定になり、出せない問題もあります。ほかのアプリを閉じて再読み込みするか、別のブラウザーをお試しください。
page_lost = プログラムとの接続が切れました。対局は保存されています。「zlapmy-lwa board」をもう一度起動すると、続きから遊べます。
page_lost_token = プログラムとの接続が切れたため、再接続しています。対局は保存されています。プログラムを起動し直した場合は、新しいアドレスを開いてください。
page_crashed = コンピューターが止まったため、再起動しています。対局は保存されています。
page_unsupported = このブラウザーではコンピューターと対局できません。Chrome 110、Firefox 121、Safari 16.4 以降と、メモリーの空きが必要です。再読み込みすると、もう一度試せます。
page_crowded = 開いている盤が多すぎます。ほかの盤を閉じると、続きから遊べます。
page_storage_damaged = ブラウザーに保存したデータの一部を読み込めませんでした。その部分は最初からになります。
page_storage_later = 保存データの一部は、新しいバージョンで作られたものです。そのデータはそのまま残しますが、変更は保存されません。使うには新しいバージョンを開いてください。
page_storage_unavailable = このブラウザーではデータを保存できません。遊ぶことはできますが、再読み込みすると最初からになります。
page_storage_full = ブラウザーの保存領域がいっぱいです。これからの操作は、再読み込みで消えることがあります。残したい対局は「検討」で保存してください。
page_failure = エラーが起きました。再読み込みすると対局に戻れます。不具合の報告用：{ $cause }
page_cannot_draw = エラーが起きて、画面を表示できません。対局と進み具合は保存されています。再読み込みしても直らないときは、この画面をリセットしてください。
page_reload = 再読み込み
page_reset_view = リセット
page_browsers = Chrome 110、Firefox 121、Safari 16.4 以降が必要です。
page_for_report = 不具合の報告用：{ $cause }

## The settings

page_language = ことば
page_rules_note = ルールはプレイヤーごとに選べます。対局の途中や、棋譜・リンクから開いたものは、元のルールのままです。
page_square_names = マスの なまえ
page_squares_books = A1〜C4（本と同じ）
page_squares_usi = 3a〜1d（USI）

## The name of a move, as the game's books write it. For the arguments, see en-page.ftl.

page_move_step = { $side }{ $to }{ $animal }{ $promotion }
page_move_drop = { $side }{ $to }{ $animal }打
page_move_twin = { $side }{ $to }{ $animal }{ $twin }{ $promotion }
page_promotion_mark = 成
page_twin_left = 左
page_twin_right = 右
page_twin_forward = 上
page_twin_sideways = 寄
page_twin_back = 引

## The board

page_lion = { lion }
page_giraffe = { giraffe }
page_elephant = { elephant }
page_chick = { chick }
page_hen = { hen }
page_first = もり
page_second = そら
page_board = しょうぎばん
page_polish_rules = ポーランドの ルール
page_japanese_rules = にほんの ルール
page_hand = { $side }の もちごま
page_held = もちごまの { $animal }：{ $count }
page_empty = あいている マス
page_reachable = ここへ いけるよ
page_danger = ライオンが つかまる マス
page_attacked = ねらわれて いる
page_hinted = ヒント
page_marked = しるし
page_not_yours = { refused_not_your_piece }
page_won_by_capture = { won_by_capture }
page_lost_by_capture = { lost_by_capture }
page_won_by_try = { won_by_try }
page_lost_by_try = { lost_by_try }
page_won_by_no_move = { won_by_no_move }
page_lost_by_no_move = { lost_by_no_move }
page_ended_by_capture = { $loser }の ライオンが つかまったよ。
page_ended_by_try = { $winner }の ライオンが トライしたよ。
page_ended_by_no_move = { $loser }は もう なにも うごかせないよ。
page_drawn_by_repetition = { drawn_by_repetition }
page_drawn_by_tries = { drawn_by_tries }

## The rules

page_goal = { goal }{ dots }
page_gait_lion = { lion.gait }
page_gait_giraffe = { giraffe.gait }
page_gait_elephant = { elephant.gait }
page_gait_chick = { chick.gait }
page_gait_hen = { hen.gait }
page_hands = { hands }
page_other_endings = { other_endings }
page_rule_sets = ポーランドの ルールでは、できない ことが 2つ ふえるよ。{ polish_bans }
page_keys = キーボードでは、Tab キーと矢印キーでマスを選び、Enter キーで駒を持ったり置いたりします。Esc キーで駒を放します。

## Play

page_computer = コンピューター レベル { $level }
page_mercy_1 = すこし やさしい コンピューター
page_mercy_2 = やさしい コンピューター
page_mercy_3 = とても やさしい コンピューター
page_growing_at = いっしょに つよくなる コンピューター（ステップ { $step }／{ $steps }）
page_step_up = ステップ { $step }に あがったよ！
page_your_turn = きみの ばんだよ。
page_turn_of = { $side }の ばんだよ。
page_how_to_move = どうぶつに さわると、いける マスが わかるよ。
page_in_check = { lion_attacked }
page_try_threatened = { hint_try_threatened }
page_thinking = コンピューターの ばんだよ。
page_you_win = きみの かち！
page_computer_wins = コンピューターの かち。
page_side_wins = { $side }の かち！
page_drawn = ひきわけ。
page_new_game = はじめから
page_undo = まった
page_hint = ヒント
page_coach = コーチ
page_coach_on = コーチが みて いるよ。わかりやすい まちがいは、その ときに おしえるね。
page_coach_off = ゲームが おわるまで、コーチは だまって いるね。
page_try_again = やりなおす
page_go_on = つづける
page_taken_back = いまの てを もどしたよ。べつの てを さがそう。
page_play_again = もういちど
page_last_game = まえの ゲーム
page_learn = ふりかえり
page_study_game = 検討
page_held_no_move = さいしょの てで、かちを のがしちゃった。
page_held_one_move = 1かいめは せいかいだったよ。
page_held_moves = { $moves }かいめまでは せいかいだったよ。

## The "New game" dialog

page_opponent = だれと あそぶ？
page_growing = いっしょに つよくなる
page_challenge = ちょうせん
page_challenge_note = ぜったいに まちがえない コンピューターに ちょうせん！あいてが さきに さすから、きみには かつ みちが あるよ。でも、とても ほそい みちなんだ。
page_step_1 = よわい
page_step_2 = ふつう
page_step_3 = かしこい
page_step_4 = つよい
page_step_5 = さいきょう
page_two_people = ふたりで
page_side = きみは どっち？
page_be_first = さきに さす
page_be_second = あとから さす
page_more = くわしく
page_level = つよさを きめる：{ $opponent }
page_rule_set = ルール
page_zlapmylwa = ポーランド：Złapmy Lwa!
page_dobutsu = にほん：どうぶつしょうぎ
page_handicap = ハンデ：つかわない どうぶつ
page_handicap_note = あいては その どうぶつを つかわずに、さきに さすよ。ぎゃくにも できるよ。
page_gives_handicap = じぶんの どうぶつを へらす
page_coordinates = マスの なまえを だす
page_earlier = これまでの ゲーム：{ $count }
page_move_count = { $plies }て
page_won_by = { $side }の かち
page_won_by_you = きみの かち
page_won_by_computer = コンピューターの かち
page_line_count = 変化：{ $count }
page_comment_count = コメント：{ $count }
page_has_draft = 編集中の局面
page_version_has = こちらだけの内容：{ $what }
page_start = はじめる

## The review after a game, and puzzles

page_replay = もういちど
page_solution = こたえ
page_skip = とばす
page_next = つぎへ
page_done = OK
page_find_better = もっと いい てを さがそう。
page_mended = { retry_mended }
page_best_move = { retry_solution }
page_seeking_puzzle = もんだいを さがして いるよ…
page_win_in_one = あと 1かいで かてるよ。どう うごかす？
page_win_in_many = あと { $moves }かいで かてるよ。どう うごかす？
page_solved = { puzzle_solved }
page_try_another = べつの てを さがそう。
page_hint_costs = つぎの ヒントは こたえだよ。みると、このあとの もんだいが やさしく なるよ。
page_watch_solution = こたえを みて みよう。
page_solved_count = できた かず：{ $solved }
page_grade = むずかしさ { $grade }／5
page_difficulty = むずかしさ
page_ladder_note = できると だんだん むずかしく なるよ。むずかしすぎる ときは やさしく なるよ。
page_only_move = { puzzle_only_move }
page_saved = たすかる ては これだけだったよ。
page_own_mistake = バツの ついた ては まちがいだったよ。もっと いい てを さがそう。
page_from_a_game = ゲームで まちがえた ところ
page_no_mistakes = こちらがわの まちがいは みつからなかったよ。
page_many_mistakes = まちがいが たくさん あったから、やさしい ものを { $most }こ もんだいに したよ。
page_no_such_puzzle = もんだいが みつからなかったよ。テーマか むずかしさを かえて みてね。
page_bad_puzzle_link = このリンクの問題は開けません。リンクが壊れているか、新しいバージョンで作られたものです。
page_puzzle_link = この もんだいの リンク
page_kind = もんだいの しゅるい
page_mixed = いろいろ
page_wins = せめる
page_defences = まもる
page_more_of_puzzles = テーマ・ルール・リンク
page_theme = テーマ
page_theme_capture = キャッチ
page_theme_try = トライ
page_theme_lion_trap = おいつめる
page_theme_lion_run = すすめ ライオン
page_theme_drop = もちごま
page_theme_promotion = にわとり
page_theme_free_piece = ただで とる
page_theme_fork = りょうどり
page_theme_sacrifice = すてごま
page_theme_zugzwang = うごくと まけ
page_theme_save_lion = ライオンを まもる
page_theme_stop_try = トライを ふせぐ
page_theme_hidden_danger = かくれた ピンチ

## A sheet of puzzles to print

page_print = いんさつ
page_sheet = 問題プリント
page_sheet_new = 新しい問題：難しさ{ $grade }、{ $theme }
page_sheet_mistakes = このプレイヤーの間違い
page_sheet_empty = このプレイヤーには、復習する間違いがありません。
page_sheet_count = 問題数

## Lessons

page_all_lessons = いちらん
page_show_me = おてほん
page_play_instead = あそぶ
page_tasks_done = ほし：{ $done }／{ $tasks }
page_well_done = よく できました！
page_stage_done = よく できました！この レッスンの ほしが ぜんぶ そろったよ。
page_not_that_move = ちがうよ。もう いちど やって みよう。
page_see_what_follows = そうすると どうなるか、みて みよう。
page_lesson_chick = ひよこは まえに 1マス すすめるよ。ほしまで いこう。
page_lesson_giraffe = きりんは たてと よこに 1マス すすめるよ。ほしまで いこう。
page_lesson_elephant = ぞうは ななめに 1マス すすめるよ。ほしまで いこう。
page_lesson_lion = ライオンは どの むきにも 1マス すすめるよ。ほしまで いこう。
page_lesson_capture = ほしの ついた どうぶつを つかまえよう。きみの もちごまに なるよ。
page_lesson_hen = ひよこは いちばん おくで にわとりに なって、いける マスが ふえるよ。ほしまで いこう。
page_lesson_drop = もちごまを ほしの マスに おこう。
page_lesson_catch = あいての ライオンを つかまえたら かち！これが 「キャッチ」だよ。
page_lesson_save = ライオンが ねらわれて いるよ。たすけよう！
page_lesson_guard = しるしの ついた どうぶつが ねらわれて いるよ。ほかの どうぶつで まもろう。
page_lesson_try = ライオンが いちばん おくまで いって、つかまらなければ かち！これが 「トライ」だよ。
page_lesson_stop_try = あいての ライオンが トライしそうだよ。とめよう！
page_lesson_trap = あいての ライオンを ねらって、にげみちを なくそう。

## Players

page_sun = おひさま
page_moon = おつきさま
page_flower = おはな
page_fish = さかな
page_heart = ハート
page_boat = ふね
page_tree = き
page_cloud = くも
page_apple = りんご
page_house = おうち
page_car = くるま
page_umbrella = かさ
page_player_seat = あそんで いるのは 「{ $player }」。べつの ひとに かえる
page_who_plays = だれが あそぶ？
page_new_player = プレイヤーを追加：{ $player }
page_for_grown_ups = おうちの方・先生へ
page_players_note = プレイヤーは{ $most }人まで登録でき、レッスン、対戦相手、問題、対局、検討はひとりずつ記録されます。ブラウザーがデータを消すことがあるので、ときどきファイルに保存してください。
page_save_player = ファイルに保存：{ $player }
page_restore_player = ファイルからプレイヤーを追加
page_player_restored = 「{ $player }」を復元しました。
page_player_joined = ファイルの内容を「{ $player }」に追加しました。
page_player_unchanged = 「{ $player }」は登録済みで、ファイルの内容もすべて入っています。
page_player_removed = 「{ $player }」を削除しました。
page_same_child = 同じお子さんですか？
page_picture_taken = ファイルのプレイヤーは「{ $player }」ですが、この端末では同じ絵がすでに使われています。どちらを選んでも、記録は消えません。
page_join_players = 同じ子：「{ $player }」にまとめる
page_other_child = 別のお子さんなら、ファイルのプレイヤーに新しい絵を選んでください。
page_player_damaged = プレイヤーのファイルではないか、ファイルが壊れています。何も変更していません。
page_player_later = このファイルは新しいバージョンで作られたものです。何も変更していません。
page_players_crowded = プレイヤーがすでに{ $most }人います。先にひとり削除してください。
page_player_no_room = ブラウザーの保存領域が足りません。何も変更していません。
page_grown_ups_sum = プレイヤーを追加・削除するには、{ $one }×{ $other }の答えを入力してください
page_removal_note = プレイヤーを削除すると、進み具合、対局、検討がすべて消え、元に戻せません。
page_remove_player = 削除：{ $player }
page_overview = 全員の進み具合
page_player_name = 名前：{ $player }
page_lessons_done = レッスン：{ $done }／{ $lessons }
page_games_finished = 対局：{ $count }局
page_puzzles_solved = 解けた問題：{ $solved }問（難しさ{ $grade }）
page_mistakes_left = 復習する間違い：{ $count }

## Study

page_to_start = さいしょ
page_back = まえ
page_forward = つぎ
page_to_end = さいご
page_open = ひらく
page_save = ほぞん
page_edit = 局面を編集
page_resume_draft = 局面の編集を続ける
page_flip = 盤を反転
page_play_from_here = ここから対局
page_leave_side_line = 本譜に戻る
page_side_line = 変化
page_promote = 変化を繰り上げる
page_delete_line = 変化を削除
page_delete_moves = この手から削除
page_comment = コメント
page_has_comment = コメントあり
page_comment_on_move = { $move }へのコメント
page_comment_on_start = 開始局面へのコメント
page_all_moves = 悪手も含めて、すべての手を盤に表示
page_turning_point = 勝負の分かれ目：{ $ply }手目、{ $side }の{ $move }
page_never_turned = 勝敗を変えた手はありません。
page_learn_from = { $side }の間違いを復習
page_game_ends_here = ここで おわったよ。
page_if_played_on = もし つづけたら、
page_outlook_win = { $side }が あと { $moves }かいで かてるよ。
page_outlook_next_move = { $side }が つぎの てで かてるよ。
page_outlook_at_once = { $side }が すぐに かてるよ。
page_outlook_draw = どちらも まちがえなければ ひきわけだよ。
page_outlook_unsure = どちらが かつかは、まだ わからないよ。
page_winning = 勝てる手
page_drawing = 引き分けの手
page_losing = 負ける手
page_unknown = 評価が未確定の手
page_values_note = + は勝ち、− は負け、= は引き分けです。数字は、最善を尽くしたときに勝つ側が指す回数です。
page_best_line = 最善の手順
page_move_list = 棋譜
page_chart = 形勢グラフ
page_chart_note = グラフの棒が長いほど、決着が近いことを表します。?? とグラフの ▲ は勝敗を変えた悪手、? は疑問手、?! は勝ちを遅らせるか負けを早めるだけの手です。
page_played = { $side }は { $move }と さしたよ。コーチなら { $best }。
page_note_for = { note_for }
page_other_rules = この棋譜の本譜か変化に、そのルールでは指せない手があります。
page_tree_full = 検討に入れられるのは、ひとつの手順で{ $plies }手、全体で{ $moves }手までです。
page_flip_short = 反転
page_open_whole = ページ全体を開く
page_bad_embedded_link = この盤のリンクは壊れているか、新しいバージョンで作られたものです。
page_bad_link = このリンクは壊れているか、新しいバージョンで作られたものです。盤には前回の対局を表示しています。

## Practising a study, and the course

page_practise = れんしゅう
page_practise_side = { $side }で れんしゅう
page_stop_practice = ぜんぶ みる
page_from_the_start = もういちど
page_find_move = { $side }の ばんだよ。どう さす？
page_right_move = せいかい！
page_also_good = それも いい てだよ。ここでは やじるしの てを おぼえよう。
page_play_this = やじるしの とおりに さして みよう。
page_gives_result_away = その ては まちがいだよ。
page_nothing_to_practise = こちらがわには、れんしゅうする てが ないよ。
page_practice_done = おしまい！{ $total }もんの うち、{ $known }もん おぼえたよ。
page_will_come_back = まちがえた ところは、また でて くるよ。
page_course = コース
page_course_note = あとから さす 「そら」には、かならず かてる みちが あるよ。「ちょうせん」で やくに たつ じゅんに おぼえよう。
page_course_progress = コースで おぼえた かず：{ $known }／{ $total }
page_course_part = その{ $part }
page_chapter = だい{ $number }しょう
page_no_course = この端末では解析表を作れなかったため、コースは使えません。

## Opening and saving game records

page_open_game = 棋譜を開く
page_paste = 棋譜を貼り付け（KIF、PGN、指し手の一覧、SFEN、指し手入りのリンク）
page_choose_file = ファイルを選ぶか、ここにドロップ
page_which_game = 対局の番号（1〜{ $games }）
page_previous_game = 前の対局
page_next_game = 次の対局
page_link_without_moves = このリンクには読み取れる棋譜がありません。この盤は外部からデータを取得しません。lishogi の対局は、KIF 形式で書き出してから開いてください。
page_file_unreadable = ブラウザーがこのファイルを読み込めません。
page_file_too_large = 棋譜が 1 MB を超えています。ファイルを分けてください。
page_game_too_long = 棋譜が長すぎます。開けるのは、ひとつの手順で{ $plies }手、全体で{ $moves }手までです。
page_no_game = 棋譜が見つかりません。KIF、PGN、指し手の一覧、SFEN を読み込めます。
page_line = { $line }行目
page_quoted = 「{ $text }」
page_illegal_move = この局面では指せない手です。
page_after_the_end = すでに終局しています。
page_no_such_animal = 手番の側に、その駒はありません。
page_out_of_reach = その駒はそのようには動けません。
page_square_taken = そのマスには駒があります。
page_promotion = { refused_promotion }
page_ambiguous_move = 当てはまる手が複数あります。
page_no_move = 指し手として読めません。コメントは波かっこで囲んでください。
page_stray_move = 指し手を書く場所ではないところに、指し手があります。
page_lions = { $side }のライオンは、ちょうど1枚必要です。
page_too_many_animals = { $animal }が多すぎます。駒は2枚ずつで、にわとりはひよことして数えます。
page_bad_text = この部分を読み取れません。
page_bracket = かっこが対応していません。
page_later_format = この棋譜は新しいバージョンで作られたものです。
page_numbering = 手数が連続していません。行が抜けているか、重複している可能性があります。
page_broken_side_line = 変化をここから読み取れないため、残りを省きました。
page_two_readings = 1段目が上でも下でも成り立つ棋譜です。向きが正しいか確認してください。
page_player_order = Black と White のどちらが先手か分かりません。対局者名を確認してください。
page_boundary = ここから別の対局が始まるのかどうか分かりません。棋譜が途中で切れていないか確認してください。
page_results_differ = 記された結果が、棋譜の内容と合いません。
page_incomplete = 棋譜の一部が欠けている可能性があります。
page_encoding = 文字コードを推定して読み込みました。対局者名を確認してください。
page_damaged_text = 読み取れない文字があります。
page_skipped = どの対局にも属さない部分を読み飛ばしました。
page_swap_flanks = 「左」と「右」を入れ替えると、もっと先まで読み込めます。左右を逆に書き出すアプリがあります。
page_read_from_top = 1段目を上にして読む
page_read_from_bottom = 1段目を下にして読む
page_read_as_japanese = 日本のルールで読む
page_read_as_polish = ポーランドのルールで読む
page_open_part = その手前までを開く
page_save_game = 棋譜を保存
page_with_notes = コーチのコメントをファイルに入れる
page_picture = 局面図
page_picture_options = 局面図の設定
page_picture_title = タイトル
page_picture_arrows = 棋譜の次の手を矢印で示す
page_export_warning = { $format } には保存できない内容があります（説明は英語）：
page_link_too_long = 長すぎてリンクにできません。ファイルに保存してください。
page_link = この棋譜と局面へのリンク
page_copy = リンクをコピー
page_copied = コピーしました。
page_copy_yourself = リンクを選択しました。そこからコピーしてください。

## The position editor

page_editor_help = 駒は自由に動かせます。空いたマスをタップすると、駒を追加できます。
page_put_on = { $square }に置く
page_cancel = やめる
page_turn_round = 向きを変える
page_remove = 取り除く
page_to_move = 手番：{ $side }
page_start_position = 初期配置
page_clear = 盤を空にする
