# The program's sentences in Polish. No sentence may assume the player's gender. Polish verbs show gender in the past
# tense, so such sentences have an animal as their subject instead of the player.

sentence_gap = {" "}
default_squares = usi

## Animals. The attributes give the grammatical gender (.gender), the accusative (.acc), the genitive (.gen), the
## instrumental (.ins), and "your lion" in the accusative (.your). For .gait and .typed, see en.ftl.

lion = lew
    .gender = m
    .acc = lwa
    .gen = lwa
    .ins = lwem
    .your = twojego lwa
    .gait = o jedno pole w każdą stronę
    .typed = lwa lwem lwu lwie lewek lewka lewkiem
giraffe = żyrafa
    .gender = f
    .acc = żyrafę
    .gen = żyrafy
    .ins = żyrafą
    .your = twoją żyrafę
    .gait = o jedno pole do przodu, do tyłu albo w bok
    .typed = żyrafę żyrafy żyrafą żyrafie żyrafka żyrafkę żyrafką
elephant = słoń
    .gender = m
    .acc = słonia
    .gen = słonia
    .ins = słoniem
    .your = twojego słonia
    .gait = o jedno pole na ukos
    .typed = słonia słoniem słoniowi słonik słonika słonikiem
chick = kurczak
    .gender = m
    .acc = kurczaka
    .gen = kurczaka
    .ins = kurczakiem
    .your = twojego kurczaka
    .gait = o jedno pole do przodu
    .typed = kurczaka kurczakiem kurczakowi kurczaczek kurczaczka kurczaczkiem kurczę
hen = kura
    .gender = f
    .acc = kurę
    .gen = kury
    .ins = kurą
    .your = twoją kurę
    .gait = o jedno pole, ale nie na ukos do tyłu
    .typed = kurę kury kurą kurze kurka kurkę kurką

animal = { $animal }
gait = { $animal-gait }

## The rules

goal = Złap lwa przeciwnika albo doprowadź swojego bezpiecznie do ostatniego rzędu.
hands = Złapane zwierzę jest twoje: zamiast ruchu możesz je postawić na wolnym polu. Kurczak, który wejdzie do ostatniego rzędu, zostaje kurą.
polish_bans = Lew nie może wejść na atakowane pole, a kurczaka nie wolno postawić w ostatnim rzędzie.
other_endings = Kto nie ma żadnego ruchu, przegrywa. Ta sama pozycja trzy razy to remis.
dots = Kropki pokazują, dokąd zwierzę może pójść.

refused_game_over = Partia już się skończyła.
refused_no_piece = Nie masz tam takiego zwierzęcia.
refused_not_your_piece = To nie jest twoje zwierzę.
refused_out_of_reach = Tak się nie da: { $animal } porusza się { $animal-gait }.
refused_own_piece_in_the_way = Na tym polu stoi twoje zwierzę.
refused_lion_into_attack = Lew nie może wejść na atakowane pole: mógłby tam zostać złapany.
refused_promotion = Kurczak zostaje kurą dokładnie wtedy, gdy wejdzie do ostatniego rzędu.
refused_not_in_hand = Nie masz w ręce { $animal-gen }.
refused_drop_on_piece = Zwierzę z ręki można postawić tylko na wolnym polu.
refused_chick_on_far_rank = Kurczaka nie wolno postawić w ostatnim rzędzie: nie miałby już dokąd pójść.
allowed = Tak można zagrać.

won_by_capture = Lew komputera został złapany.
lost_by_capture = Komputer złapał twojego lwa.
won_by_try = Twój lew stoi bezpiecznie w ostatnim rzędzie.
lost_by_try = Lew komputera stoi bezpiecznie w twoim rzędzie.
won_by_no_move = Komputer nie ma już żadnego ruchu.
lost_by_no_move = Nie masz już żadnego ruchu.
drawn_by_repetition = Ta sama pozycja powtórzyła się trzy razy.
drawn_by_tries = Oba lwy stoją bezpiecznie w ostatnich rzędach.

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
        [drop] { $animal } z ręki na { $to }
        [capture] { $animal } { $from } → { $to }, łapie { $prey-acc }
       *[step] { $animal } { $from } → { $to }
    }{ $promotes ->
        [yes] , zostaje kurą)
       *[no] )
    }
listed_drops = { $animal } z ręki na { $targets }

on_square = { $squares ->
        [off] {""}
       *[on] {" "}na polu { $to }
    }
onto_board = { $squares ->
        [off] na planszy
       *[on] na polu { $to }
    }
from_square = { $squares ->
        [off] {""}
       *[on] { $twin ->
            [none] {""}
           *[other] {" "}z pola { $from }
        }
    }
your_animal = { $animal-gender ->
        [f] Twoja
       *[m] Twój
    } { $animal }
with_own = { $animal-gender ->
        [f] swoją
       *[m] swoim
    } { $animal-ins }{ from_square }
in_notation = { $squares ->
        [on] {" "}({ $mv })
       *[other] {""}
    }

did = { $kind ->
        [drop] { your_animal } { $animal-gender ->
            [f] weszła
           *[m] wszedł
        } do gry{ on_square }.
        [capture] { your_animal } { $animal-gender ->
            [f] złapała
           *[m] złapał
        } { $prey-acc } przeciwnika{ on_square }.
       *[step] { $squares ->
            [off] To był ruch { $animal-ins }.
           *[on] { your_animal } { $animal-gender ->
                [f] poszła
               *[m] poszedł
            } na pole { $to }.
        }
    }
your_action = { $kind ->
        [drop] postawić { $animal-acc } { onto_board }
        [capture] { $same ->
            [yes] { with_own } złapać { $prey-acc } przeciwnika{ on_square }
           *[no] złapać { $animal-ins }{ from_square } { $prey-acc }{ on_square }
        }
       *[step] { $squares ->
            [off] ruszyć się { $animal-ins }
           *[on] pójść { $animal-ins }{ from_square } na pole { $to }
        }
    }
their_action = { $kind ->
        [drop] postawić { $animal-acc } { onto_board }
        [capture] { $same ->
            [yes] { with_own } złapać { $prey-your }{ on_square }
           *[no] złapać { $animal-ins }{ from_square } { $prey-your }{ on_square }
        }
       *[step] { $squares ->
            [off] ruszyć się { $animal-ins }
           *[on] pójść { $animal-ins }{ from_square } na pole { $to }
        }
    }
how_soon = { $moves ->
        [one] od razu
       *[other] w { $moves } ruchach
    }

## What is wrong with a move

repeated = Ta sama pozycja powtórzyła się trzeci raz, a to oznacza remis.
gave_try = Teraz lew przeciwnika stoi bezpiecznie w twoim rzędzie, więc przeciwnik wygrał.
still_wins = Nadal możesz wygrać, ale potrwa to dłużej.
hung_lion = { $squares ->
        [off] Teraz { $animal } przeciwnika może złapać twojego lwa.
       *[on] Teraz { $animal } przeciwnika z pola { $from } może złapać twojego lwa.
    }
allowed_try = { $squares ->
        [off] Teraz lew przeciwnika może bezpiecznie wejść do twojego rzędu i wygrać.
       *[on] Teraz lew przeciwnika może bezpiecznie wejść do twojego rzędu, na pole { $to }, i wygrać.
    }
allowed_win = Teraz przeciwnik może { their_action } i wygrać { how_soon }.
loses = Teraz to przeciwnik może wygrać { how_soon }.
missed_capture = Można było złapać lwa przeciwnika!
missed_try = Twój lew mógł bezpiecznie wejść do ostatniego rzędu!
missed_win = Można było wygrać { how_soon }.

their_fork = Po tym ruchu { $animal } przeciwnika zaatakuje dwa twoje zwierzęta naraz.
their_sacrifice = { $animal-gender ->
        [f] Ta
       *[m] Ten
    } { $animal } to przynęta.
their_free_piece = Tracisz { $prey-acc } i nic za to nie dostajesz.
their_zugzwang = Na koniec musisz się ruszyć, a po każdym ruchu przegrywasz.
their_no_move = Nie będziesz mieć żadnego ruchu, a to oznacza przegraną.
their_drop = Uważaj też na zwierzęta w ręce przeciwnika.
their_promotion = Ten kurczak zostaje kurą.
their_lion_run = Na koniec lew przeciwnika wchodzi do twojego rzędu.
their_lion_trap = Na koniec twój lew nie będzie miał dokąd uciec.

your_fork = Sposób na wygraną: zaatakować dwa zwierzęta naraz.
your_sacrifice = Czasem opłaca się oddać zwierzę.
your_free_piece = Sposób na wygraną: złapać słabo bronione zwierzę.
your_zugzwang = Sposób na wygraną: zostawić przeciwnikowi same złe ruchy.
your_no_move = Sposób na wygraną: nie zostawić przeciwnikowi żadnego ruchu.
your_drop = Pamiętaj o zwierzętach, które masz w ręce.
your_promotion = Sposób na wygraną: zamienić kurczaka w kurę.
your_lion_run = Sposób na wygraną: doprowadzić lwa do ostatniego rzędu.
your_lion_trap = Sposób na wygraną: odciąć lwu przeciwnika wszystkie drogi ucieczki.

better = Lepiej było { your_action }{ in_notation }.
better_alike = { $squares ->
        [off] { $kind ->
            [drop] Lepiej było postawić { $animal-acc } na innym polu.
           *[step] Lepiej było zrobić { $animal-ins } inny ruch.
        }
       *[on] { better }
    }
holds_longer = Sytuacja była już trudna, ale można było bronić się dłużej: { your_action }{ in_notation }.
instead = Radzę { your_action }{ in_notation }.
line = Dalej mogło być tak: { $moves }.

## A review

at_move = Ruch { $number }:
review_no_moves = Nie ma jeszcze żadnego twojego ruchu do omówienia.
review_flawless = Ani jednego błędu: każdy twój ruch był najlepszy z możliwych!
review_inexact = Dobra gra. Nie każdy twój ruch był najlepszy, ale żaden nie był prawdziwym błędem.
review_always_lost = Twoja strona miała trudniej: przeciwnik mógł wygrać bez względu na twoje ruchy.
review_hidden = Co najmniej raz można było zagrać lepiej, ale żeby to zobaczyć, trzeba patrzeć daleko naprzód.
review_harder = Przyjrzyjmy się jednemu ruchowi. To trudne zadanie.
review_mistakes = Przyjrzyjmy się { $count ->
        [one] jednemu ruchowi
        [2] dwóm ruchom
        [3] trzem ruchom
       *[other] { $count } ruchom
    }.
review_more = Spójrz też na { $count ->
        [one] ruch { $last }
       *[other] ruchy { $earlier } i { $last }
    }.
review_none_found = Nie mam ci do pokazania żadnego błędu.
review_unsure = Nie wszystko udało się policzyć, więc coś mogło umknąć.
well_done = Brawo za { $number }. ruch!
well_done_here = Brawo!
praise_win = Tak wygrywasz { how_soon }. Szybciej się nie da.
praise_defence = Po każdym innym ruchu przeciwnik mógłby wygrać { how_soon }.

attempt_best = Tak! Nie ma lepszego ruchu.
attempt_good = Tak, to dobry ruch.
attempt_shorter = Inny ruch pozwala bronić się dłużej.
attempt_hidden = Jest lepszy ruch, ale trudno go znaleźć.
attempt_unsure = Nie udało mi się policzyć tego ruchu do końca.

## Hints

hint_capture = Możesz złapać lwa przeciwnika!
hint_try = Twój lew może bezpiecznie wejść do ostatniego rzędu!
hint_win = Możesz wygrać { $moves ->
        [one] od razu!
       *[other] w { $moves } ruchach.
    }
hint_hopeless = Żaden ruch już cię nie uratuje.
hint_undo = Możesz cofnąć ruch.
lion_attacked = Uwaga: twój lew jest atakowany!
hint_try_threatened = Uwaga: lew przeciwnika może zaraz wejść do twojego rzędu!
hint_lost = Trudna sytuacja. Poszukaj ruchu, który pozwoli bronić się najdłużej.
hint_prey = Możesz złapać jedno ze zwierząt przeciwnika.
hint_pitfall = Uważaj: jeśli się pomylisz, przeciwnik może wygrać { how_soon }.
hint_only_move = Uwaga: tylko jeden ruch cię ratuje. Jeśli zagrasz inaczej, przeciwnik może wygrać { how_soon }!
hint_threat = Przeciwnik chce { their_action }.
hint_calm = Na razie możesz grać spokojnie: żaden ruch nie prowadzi do szybkiej przegranej.
hint_unclear = Nie spiesz się. Sprawdź po kolei, jakie masz ruchy.
hint_piece = { $kind ->
        [drop] Spójrz na { $animal-acc } w ręce.
       *[step] Spójrz na { $animal-gender ->
            [f] swoją
           *[m] swojego
        } { $squares ->
            [off] { $animal-acc }.
           *[on] { $animal-acc } na polu { $from }.
        }
    }
hint_move = Spróbuj { your_action }{ in_notation }.

## Playing in the terminal

command_moves = ruchy
command_hint = podpowiedź
command_undo = cofnij
command_board = plansza
command_help = pomoc
command_quit = koniec
command_review = omówienie
command_retry = popraw
command_solution = rozwiązanie
command_skip = pomiń
    .typed = dalej

typed_catch = złap złapać łapie
typed_step = idź idzie pójść rusz ruszyć
typed_drop = postaw postawić wstaw ręki
typed_from = z
typed_object = {""}
typed_filler = na do pole pola polu swoim swoją przeciwnika się

title = Złapmy Lwa! Poziom { $level }
your_hand = Twoja ręka
computers_hand = Ręka komputera
type_briefly = Wpisz ruch, np. { $squares ->
        [books] B3-B2 albo kurczak B2
       *[on] 2c2b albo kurczak 2b
    }. Albo wpisz: { $commands }.
type_in_full = { $squares ->
        [books] Wpisz ruch: B3-B2, albo B3 B2, albo kurczak B2. Z ręki: postaw kurczaka B2, albo C*B2.
       *[on] Wpisz ruch: 2c2b, albo 2c 2b, albo kurczak 2b. Z ręki: postaw kurczaka 2b, albo C*2b.
    }
type_commands = Albo wpisz: { $commands }.
your_move = Twój ruch:
you_played = Ty: { $text }
computer_played = Komputer: { $text }
which_move = O który ruch chodzi?
legal_moves = Możesz zagrać:
not_understood = Nie rozumiem.
hint = Podpowiedź: { $text }
hint_again = Wpisz „{ command_hint }” jeszcze raz, a powiem więcej.
nothing_to_undo = Nie ma ruchu do cofnięcia.
result = { $result ->
        [win] Wygrywasz!
        [draw] Remis.
       *[loss] Wygrywa komputer.
    }
ask_review = Naciśnij Enter, aby omówić partię, albo wpisz „{ command_undo }”:
ask_retry = Wpisz „{ command_retry }”, aby spróbować jeszcze raz, albo naciśnij Enter:
review_title = Omówienie: { $text }
retry_task = Wracamy do ruchu { $number }. Poszukaj lepszego ruchu niż { $mv }.
retry_nothing = Nie mam dla ciebie ruchu do poprawienia.
retry_solution = Taki ruch proponuję.
retry_mended = To już lepiej niż poprzednio.
ask_next_mistake = Naciśnij Enter, aby poprawić następny ruch:
ask_game = Naciśnij Enter, aby wrócić do partii:
try_again = Spróbuj jeszcze raz.
record_title = Zapis partii, dla `zlapmy-lwa analyze`:
record_rescued = Partia jest zapisana w pliku { $path }. `play --resume` pozwala grać dalej.
solving = obliczanie { $table }
board_is_open = Plansza działa pod tym adresem, dopóki nie naciśniesz tutaj Ctrl-C.
board_no_browser = Nie udało się uruchomić przeglądarki. Otwórz w niej ten adres samodzielnie.
board_other_port = Port { $usual } jest zajęty, więc to jest inny. Przeglądarka pamięta partie osobno dla każdego portu.

## Puzzles

puzzle_task = Wygraj { $moves ->
        [one] w jednym ruchu
       *[other] w { $moves } ruchach
    }.
puzzle_only_move = Znajdź jedyny ruch, który nie przegrywa.
puzzle_title = Zagadka { $number }: { $task }
puzzle_right = Dobrze! Graj dalej.
puzzle_slower = Tak też wygrasz, ale dopiero w { $moves } ruchach. Można szybciej.
puzzle_wins = Tak wygrasz.
puzzle_wrong = Tak nie wygrasz.
puzzle_not_in_time = Tak nie wygrasz { $moves ->
        [one] w jednym ruchu
       *[other] w { $moves } ruchach
    }.
puzzle_solved = Rozwiązane!
puzzle_solution = Rozwiązanie:
puzzle_score = { $solved ->
        [0] Tym razem się nie udało. Następnym razem pójdzie lepiej!
        [one] Udało ci się rozwiązać { $solved } zagadkę z { $posed }.
        [few] Udało ci się rozwiązać { $solved } zagadki z { $posed }.
       *[many] Udało ci się rozwiązać { $solved } zagadek z { $posed }.
    }
ask_next = Naciśnij Enter, aby dostać następną zagadkę, albo wpisz „{ command_quit }”:

## The course. A sentence about a move is shown after that move.

course_chapter = Rozdział { $number }: { $name }
course_saves_lion = Ten ruch ratuje twojego lwa.
course_stops_try = Ten ruch nie pozwala lwu przeciwnika wejść do twojego rzędu.
course_only_win = Żaden inny ruch nie wygrywa.
course_win = Grając tak, wygrasz { how_soon }.

## A sheet of puzzles to print

sheet_title = Zagadki
sheet_instruction = Twoje zwierzęta są na dole. Narysuj strzałką swój pierwszy ruch.
sheet_answers = Rozwiązania. Ciemne strzałki to twoje ruchy, a białe – przeciwnika.
sheet_find_better = Znajdź lepszy ruch niż ×.
sheet_rules = { $rules ->
        [dobutsu] Zasady japońskie
       *[zlapmylwa] Zasady polskie
    }

## The coach's notes in a record

note_on_game = Trener programu zlapmy-lwa dodał uwagi dla poziomu { $level }. Ruch bez uwagi też może być błędem, który trudno zauważyć.
note_for = Uwaga trenera – { $player }:

## The analyze subcommand. Its readers are adults, so these messages may use terms such as "ply".

analyze_game = Partia { $number } ({ $variant }): { $start }
analyze_players = { $first } (pierwszy gracz) – { $second } (drugi gracz)
analyze_no_table = Nie ma tablicy: wartości ze znakiem ~ to szacunki z przeszukiwania, w półruchach albo w kurczakach.
analyze_side = { $side ->
        [first] pierwszy
       *[second] drugi
    }
analyze_unnamed = { analyze_side } gracz
analyze_verdict = { $verdict ->
        [best] najlepszy
        [good] dobry
        [mistake] słaby
       *[blunder] błąd
    }
analyze_column_ply = nr
analyze_column_side = gracz
analyze_column_move = ruch
analyze_column_value = wartość
analyze_column_best = najl.
analyze_column_verdict = ocena
analyze_column_best_moves = najlepsze ruchy
analyze_turned = Losy partii odwróciły się w półruchu { $ply }: ruch { $mv } ({ $player }) zamienił { $before ->
        [win] wygraną
       *[draw] remis
    } w { $after ->
        [draw] remis
       *[loss] przegraną
    }. Najlepiej: { $best }.
analyze_repeated = Losy partii odwróciły się w półruchu { $ply }: ruch { $mv } ({ $player }) powtórzył pozycję zamiast wygrać. Najlepiej: { $best }.
analyze_never_turned = Żaden ruch nie zmienił wyniku.
analyze_no_turn_found = Nie udało się ustalić, czy któryś ruch zmienił wynik.
analyze_ending = { $ending ->
        [capture] złapany lew
        [try] lew w ostatnim rzędzie
        [no-legal-move] brak ruchu
        [repetition] powtórzenie pozycji
       *[both-tries] oba lwy w ostatnich rzędach
    }
analyze_won = Wynik: wygrywa { analyze_unnamed } ({ analyze_ending }).
analyze_drawn = Wynik: remis ({ analyze_ending }).
analyze_stated_win = Według zapisu wygrał { analyze_unnamed }.
analyze_stated_draw = Według zapisu był remis.
analyze_to_move = Ruch ma { analyze_unnamed }, z wartością { $value }:
analyze_review = Omówienie – { $player }: { $text }
analyze_column_games = partie
analyze_column_moves = ruchy
analyze_column_chances = okazje
analyze_column_blunders = błędy
analyze_column_rate = udział
analyze_column_player = gracz
analyze_nameless = ({ analyze_unnamed }, bez imienia)
analyze_blunder_note = Błąd pogarsza wynik. Udział liczy się z okazji, czyli ruchów, w których można było popełnić błąd.
analyze_estimate_note = Dla części partii nie ma tablicy: udziały ze znakiem ~ to szacunki z przeszukiwania.
