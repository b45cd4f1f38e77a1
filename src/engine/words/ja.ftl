# The program's sentences in Japanese. A child's sentences use only kana, with a space between phrases, as picture books
# do. Messages for adults use kanji.
#
# In shogi, "3手" counts the moves of both players, but the coach counts only one player's moves. So its lengths are
# given as "3かい", three times.

sentence_gap = {""}
default_squares = books

## Animals. For .gait and .typed, see en.ftl.

lion = ライオン
    .gait = どの むきにも 1マス
    .typed = らいおん
giraffe = きりん
    .gait = たてと よこに 1マス
    .typed = キリン 麒麟
elephant = ぞう
    .gait = ななめに 1マス
    .typed = ゾウ 象
chick = ひよこ
    .gait = まえに 1マス
    .typed = ヒヨコ
hen = にわとり
    .gait = たて・よこ・ななめまえに 1マス
    .typed = ニワトリ 鶏

animal = { $animal }
gait = { $animal-gait }

## The rules

goal = あいての ライオンを つかまえたら かち。じぶんの ライオンが いちばん おくの だんまで すすんで、つかまらなければ 「トライ」で かち。
hands = つかまえた どうぶつは もちごまに なるよ。じぶんの ばんに、こまを うごかす かわりに あいている マスへ おけるよ。ひよこは いちばん おくの だんへ すすむと、にわとりに なるよ。
polish_bans = ライオンは、あいてに つかまる マスへは すすめないよ。もちごまの ひよこは、いちばん おくの だんには おけないよ。
other_endings = うごかせる こまも おける こまも なくなったら まけ。おなじ かたちが 3かい でたら ひきわけ。
dots = てんの ある むきに すすめるよ。

refused_game_over = この ゲームは もう おわったよ。
refused_no_piece = そこに その どうぶつは いないよ。
refused_not_your_piece = それは あいての どうぶつだよ。
refused_out_of_reach = { $animal }は そこへは いけないよ。すすめるのは { $animal-gait }だよ。
refused_own_piece_in_the_way = その マスには みかたの どうぶつが いるよ。
refused_lion_into_attack = そこへ いくと ライオンが つかまって しまうから、すすめないよ。
refused_promotion = にわとりに なるのは、いちばん おくの だんへ すすんだ ひよこだけ。そのときは かならず なるよ。
refused_not_in_hand = もちごまに { $animal }は いないよ。
refused_drop_on_piece = もちごまは あいている マスに おいてね。
refused_chick_on_far_rank = ひよこは いちばん おくの だんには おけないよ。もう すすめなく なるからね。
allowed = その ては ルールどおりだよ。

won_by_capture = コンピューターの ライオンを つかまえたよ。
lost_by_capture = ライオンが つかまっちゃった。
won_by_try = きみの ライオンが トライしたよ。
lost_by_try = コンピューターの ライオンに トライされちゃった。
won_by_no_move = コンピューターは もう なにも うごかせないよ。
lost_by_no_move = もう なにも うごかせなく なっちゃった。
drawn_by_repetition = おなじ かたちが 3かい でたよ。
drawn_by_tries = りょうほうの ライオンが トライしたよ。

## Descriptions of a move. The short form is that of the game's books, and so has kanji.

named_move = { $side ->
        [first] ▲
       *[second] △
    }{ $to }{ $animal }{ $twin ->
        [left] 左
        [right] 右
        [forward] 上
        [sideways] 寄
        [back] 引
       *[none] {""}
    }{ $promotes ->
        [yes] 成
       *[no] {""}
    }{ $kind ->
        [drop] 打
       *[step] {""}
    }
book_move = { named_move }

listed = { $mv } ({ $kind ->
        [drop] もちごまの { $animal }を { $to }に おく
        [capture] { $animal } { $from } → { $to }、{ $prey }を つかまえる
       *[step] { $animal } { $from } → { $to }
    }{ $promotes ->
        [yes] 、にわとりに なる)
       *[no] )
    }
listed_drops = もちごまの { $animal }を おく：{ $targets }

on_square = { $squares ->
        [off] あいての{" "}
       *[on] { $to }の{" "}
    }
to_square = { $squares ->
        [off] {""}
       *[on] { $to }に{" "}
    }
from_square = { $squares ->
        [off] {""}
       *[on] { $twin ->
            [none] {""}
           *[other] { $from }の{" "}
        }
    }
in_notation = { $squares ->
        [on] ({ $mv })
       *[other] {""}
    }

did = { $kind ->
        [drop] { $animal }を { to_square }おいたね。
        [capture] { $animal }で { on_square }{ $prey }を つかまえたね。
       *[step] { $animal }を { to_square }うごかしたね。
    }
your_action = { $kind ->
        [drop] もちごまの { $animal }を { to_square }おく
        [capture] { from_square }{ $animal }で { on_square }{ $prey }を つかまえる
       *[step] { from_square }{ $animal }を { to_square }うごかす
    }
their_action = { $kind ->
        [drop] もちごまの { $animal }を { to_square }おく
        [capture] { from_square }{ $animal }で { $squares ->
            [off] きみの
           *[on] { $to }の
        } { $prey }を つかまえる
       *[step] { from_square }{ $animal }を { to_square }うごかす
    }
how_soon = { $moves ->
        [1] すぐに
       *[other] { $moves }かい うごかして
    }

## What is wrong with a move

repeated = おなじ かたちが 3かい でたから、ひきわけに なったよ。
gave_try = あいての ライオンに トライされて、まけに なったよ。
still_wins = それでも かてるけど、とおまわりだよ。
hung_lion = { $squares ->
        [off] これだと、きみの ライオンが あいての { $animal }に つかまっちゃうよ。
       *[on] これだと、きみの ライオンが { $from }の { $animal }に つかまっちゃうよ。
    }
allowed_try = { $squares ->
        [off] これだと、あいての ライオンに トライされちゃうよ。
       *[on] これだと、あいての ライオンに { $to }で トライされちゃうよ。
    }
allowed_win = これだと、あいては { their_action } ことが できるよ。{ $moves ->
        [1] それで まけちゃうよ。
       *[other] あいてが ぜんぶで { $moves }かい うごかすと、きみの まけに なるんだ。
    }
loses = きみが えらんだ てだと、あいてが { how_soon } かてるよ。
missed_capture = あいての ライオンを つかまえる チャンスだったよ！
missed_try = ライオンが トライする チャンスだったよ！
missed_win = { how_soon } かてる チャンスだったよ。

their_fork = その { $animal }に、2ひき いっぺんに ねらわれるよ。
their_sacrifice = その { $animal }は おとりだよ。
their_free_piece = { $prey }を ただで とられるのが いたいね。
their_zugzwang = さいごは、どれを うごかしても まけに なるよ。
their_no_move = なにも うごかせなく なって、まけに なるよ。
their_drop = あいての もちごまにも きを つけよう。
their_promotion = あいての ひよこが にわとりに なるのが こわいね。
their_lion_run = さいごは あいての ライオンに トライされるよ。
their_lion_trap = さいごは きみの ライオンの にげみちが なくなるよ。

your_fork = 2ひき いっぺんに ねらうのが コツだよ。
your_sacrifice = わざと こまを とらせるのが コツだよ。
your_free_piece = まもりの よわい どうぶつを ねらうのが コツだよ。
your_zugzwang = あいてが どう うごかしても こまるように する さくせんだよ。
your_no_move = あいてを うごけなく する さくせんだよ。
your_drop = もちごまを つかうのが コツだよ。
your_promotion = ひよこを にわとりに するのが コツだよ。
your_lion_run = さいごに トライする さくせんだよ。
your_lion_trap = あいての ライオンの にげみちを なくす さくせんだよ。

better = { your_action }{ in_notation } ほうが よかったよ。
better_alike = { $squares ->
        [off] { $kind ->
            [drop] べつの マスに おく ほうが よかったよ。
           *[step] { $animal }を うごかすなら、べつの てが よかったよ。
        }
       *[on] { better }
    }
holds_longer = もう くるしかったけど、{ your_action }{ in_notation } てなら もっと ねばれたよ。
instead = おすすめは、{ your_action }{ in_notation } てだよ。
line = たとえば { $moves } と すすむよ。

## A review

at_move = きみの { $number }かいめの て：
review_no_moves = まだ ふりかえる てが ないよ。
review_flawless = まちがいは ゼロ！ぜんぶ いちばん いい てだったよ！
review_inexact = じょうずに できたね。いちばん いい てでは ない ときも あったけど、おおきな まちがいは なかったよ。
review_always_lost = きみの ほうが むずかしい がわだったよ。どう さしても、あいてに かつ みちが あったんだ。
review_hidden = もっと いい てが あった ところも あるけど、ずっと さきまで よまないと わからないよ。
review_harder = 1つだけ ふりかえって みよう。ちょっと むずかしいよ。
review_mistakes = { $count }つの てを ふりかえって みよう。
review_more = { $count ->
        [1] { $last }かいめ
       *[other] { $earlier }かいめと { $last }かいめ
    }の ても みなおして みよう。
review_none_found = まちがいは みつからなかったよ。
review_unsure = ぜんぶは よみきれなかったから、みおとしが あるかも しれないよ。
well_done = きみの { $number }かいめの ては おみごと！
well_done_here = おみごと！
praise_win = { $moves ->
        [1] すぐに
       *[other] ぜんぶで { $moves }かい うごかせば
    } かてる、いちばん はやい てだよ。
praise_defence = ほかの てだと、{ $moves ->
        [1] すぐに
       *[other] どんなに がんばっても あと { $moves }かいで
    } まけちゃう ところだったよ。

attempt_best = せいかい！いちばん いい てだよ。
attempt_good = うん、いい てだね。
attempt_shorter = もっと ねばれる てが あるよ。
attempt_hidden = もっと いい てが あるけど、みつけるのは むずかしいよ。
attempt_unsure = その ては さいごまで よみきれなかったよ。

## Hints

hint_capture = あいての ライオンを つかまえられるよ！
hint_try = ライオンが トライできるよ！
hint_win = { $moves ->
        [1] すぐに かてるよ！
       *[other] あと { $moves }かい うごかせば かてるよ。
    }
hint_hopeless = ここからは、どう うごかしても まけに なるよ。
hint_undo = 「まった」で もどる ことも できるよ。
lion_attacked = あぶない！ライオンが ねらわれて いるよ！
hint_try_threatened = あぶない！あいての ライオンが トライしそうだよ！
hint_lost = くるしい ところだね。いちばん ねばれる てを さがそう。
hint_prey = あいての どうぶつを つかまえられるよ。
hint_pitfall = きを つけて。まちがえると、{ $moves ->
        [1] すぐに まけちゃうよ。
       *[other] あいてが { $moves }かい うごかして かっちゃうよ。
    }
hint_only_move = あぶない！いい ては 1つだけ。ほかの てだと、あいてが { how_soon } かてるよ。
hint_threat = あいては、{ their_action } てを ねらって いるよ。
hint_calm = どの てを さしても、すぐには まけないよ。おちついて えらぼう。
hint_unclear = あわてずに、どこへ うごけるか 1つずつ みて みよう。
hint_piece = { $kind ->
        [drop] もちごまの { $animal }に ちゅうもく。
       *[step] { $squares ->
            [off] きみの { $animal }に ちゅうもく。
           *[on] { $from }の { $animal }に ちゅうもく。
        }
    }
hint_move = おすすめは、{ your_action }{ in_notation } てだよ。

## Playing in the terminal

command_moves = いちらん
    .typed = 一覧
command_hint = ヒント
    .typed = ひんと
command_undo = まった
    .typed = 待った もどす 戻す
command_board = ばん
    .typed = 盤 ばんめん 盤面
command_help = ヘルプ
    .typed = へるぷ
command_quit = おわり
    .typed = 終わり やめる 終了 投了
command_review = ふりかえり
    .typed = 振り返り 感想戦
command_retry = やりなおし
    .typed = やり直し
command_solution = こたえ
    .typed = 答え
command_skip = とばす
    .typed = 飛ばす つぎ 次

typed_catch = つかまえる 捕まえる とる 取る キャッチ
typed_step = うごかす 動かす すすめる 進める
typed_drop = おく 置く うつ 打つ 打 もちごま 持ち駒
typed_from = から
typed_object = を
typed_filler = に へ の で あいて 相手

title = ライオンを つかまえよう！ レベル { $level }
your_hand = きみの もちごま
computers_hand = あいての もちごま
type_briefly = { $squares ->
        [books] 「B2ひよこ」
       *[on] 「2c2b」
    }の ように いれてね。 コマンド： { $commands }
type_in_full = { $squares ->
        [books] ての いれかた： B2ひよこ、 ひよこ B2、 B3-B2。 もちごまは 「ひよこを B2に おく」。
       *[on] ての いれかた： 2c2b、 ひよこ 2b。 もちごまは 「ひよこを 2bに おく」か C*2b。
    }
type_commands = コマンド： { $commands }
your_move = きみの ばん：
you_played = きみ：{ $text }
computer_played = コンピューター：{ $text }
which_move = どの てかな？
legal_moves = できる て：
not_understood = ごめんね、よく わからなかったよ。
hint = ヒント：{ $text }
hint_again = もう いちど 「{ command_hint }」と いれると、つづきを おしえるよ。
nothing_to_undo = もどせる てが ないよ。
result = { $result ->
        [win] きみの かち！
        [draw] ひきわけ。
       *[loss] コンピューターの かち。
    }
ask_review = Enterで ふりかえり。もどすなら 「{ command_undo }」：
ask_retry = やりなおすなら 「{ command_retry }」。おわるなら Enter：
review_title = ふりかえり：{ $text }
retry_task = きみの { $number }かいめの てに もどったよ。{ $mv } より いい てを さがそう。
retry_nothing = やりなおす ては ないよ。
retry_solution = これが おすすめの てだよ。
retry_mended = まえより よく なったね。
ask_next_mistake = Enterで つぎの やりなおしへ：
ask_game = Enterで ゲームに もどるよ：
try_again = もう いちど やって みよう。
record_title = 棋譜（`zlapmy-lwa analyze` で解析できます）：
record_rescued = 対局を { $path } に保存しました。`play --resume` で続きから指せます。
solving = { $table } を解析中
board_is_open = ここで Ctrl-C を押すまで、上のアドレスで遊べます。
board_no_browser = ブラウザーを起動できませんでした。上のアドレスをブラウザーで開いてください。
board_other_port = ポート { $usual } は使用中のため、別のポートを使います。ブラウザーは対局をポートごとに保存します。

## Puzzles

puzzle_task = あと { $moves }かい うごかせば かてるよ。さがして みよう。
puzzle_only_move = まけない ては 1つだけ。みつけよう。
puzzle_title = もんだい { $number }：{ $task }
puzzle_right = せいかい！つづけよう。
puzzle_slower = それでも かてるけど、{ $moves }かい かかるよ。もっと はやい てが あるよ。
puzzle_wins = それで かてるよ。
puzzle_wrong = その てでは かてないよ。
puzzle_not_in_time = その てだと、{ $moves }かいでは かてないよ。
puzzle_solved = できた！
puzzle_solution = こたえ：
puzzle_score = { $posed }もんの うち、{ $solved }もん できたよ。
ask_next = Enterで つぎの もんだい。やめるなら 「{ command_quit }」：

## The course. A sentence about a move is shown after that move.

course_chapter = だい{ $number }しょう：{ $name }
course_saves_lion = これで ライオンが たすかるよ。
course_stops_try = これで あいての トライを ふせげるよ。
course_only_win = かてる ては これだけだよ。
course_win = この てなら、きみが { $moves ->
        [1] すぐに
       *[other] ぜんぶで { $moves }かい うごかせば
    } かてるよ。

## A sheet of puzzles to print

sheet_title = もんだい
sheet_instruction = したが きみの どうぶつ。さいしょの てを やじるしで かこう。
sheet_answers = こたえ（くろい やじるしは きみの て、しろは あいての て）
sheet_find_better = バツの てより いい てを みつけよう。
sheet_rules = { $rules ->
        [dobutsu] にほんの ルール
       *[zlapmylwa] ポーランドの ルール
    }

## The coach's notes in a record

note_on_game = zlapmy-lwa のコーチがレベル{ $level }向けのコメントを付けました。コメントのない手にも、気づきにくい悪手があるかもしれません。
note_for = コーチから { $player }へ：

## The analyze subcommand. Its readers are adults, so these messages use kanji, and count the moves of both players.

analyze_game = 第{ $number }局 ({ $variant })：{ $start }
analyze_players = 先手：{ $first }　後手：{ $second }
analyze_no_table = 解析表がないため、~ の付いた値は探索による推定です（単位は手数、またはひよこの枚数）。
analyze_side = { $side ->
        [first] 先手
       *[second] 後手
    }
analyze_unnamed = { analyze_side }
analyze_verdict = { $verdict ->
        [best] 最善
        [good] 次善
        [mistake] 疑問手
       *[blunder] 悪手
    }
analyze_column_ply = 手数
analyze_column_side = 手番
analyze_column_move = 着手
analyze_column_value = 評価
analyze_column_best = 最善値
analyze_column_verdict = 判定
analyze_column_best_moves = 最善手
analyze_turned = 勝負の分かれ目は{ $ply }手目、{ $player }の{ $mv }です。この手で{ $before ->
        [win] 勝ち
       *[draw] 引き分け
    }が{ $after ->
        [draw] 引き分け
       *[loss] 負け
    }になりました。最善手：{ $best }
analyze_repeated = 勝負の分かれ目は{ $ply }手目、{ $player }の{ $mv }です。勝てる局面を千日手にしました。最善手：{ $best }
analyze_never_turned = 勝敗を変えた手はありません。
analyze_no_turn_found = 勝敗を変えた手があったかどうかは、読み切れていません。
analyze_ending = { $ending ->
        [capture] キャッチ
        [try] トライ
        [no-legal-move] 指せる手なし
        [repetition] 千日手
       *[both-tries] 両者トライ
    }
analyze_won = 結果：{ analyze_side }の勝ち（{ analyze_ending }）
analyze_drawn = 結果：引き分け（{ analyze_ending }）
analyze_stated_win = 棋譜には{ analyze_side }の勝ちと記されています。
analyze_stated_draw = 棋譜には引き分けと記されています。
analyze_to_move = { analyze_side }の手番で、評価は { $value } です：
analyze_review = { $player }の ふりかえり：{ $text }
analyze_column_games = 対局
analyze_column_moves = 手数
analyze_column_chances = 機会
analyze_column_blunders = 悪手
analyze_column_rate = 率
analyze_column_player = 対局者
analyze_nameless = （{ analyze_side }、名前なし）
analyze_blunder_note = 悪手とは、勝敗を悪くする手です。率は、悪手を指す可能性があった局面（機会）に対する割合です。
analyze_estimate_note = 解析表のない対局があるため、~ の付いた率は探索による推定です。
