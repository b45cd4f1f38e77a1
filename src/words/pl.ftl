# Every sentence for people, in Polish. None assumes the player's gender: in the past tense the subject is an animal.

## Animals, with their gender and their accusative, genitive and instrumental

lion = lew
    .gender = m
    .acc = lwa
    .gen = lwa
    .ins = lwem
    .gait = o jedno pole w każdą stronę
    .typed = lwa lwem lwu lwie lewek lewka lewkiem
giraffe = żyrafa
    .gender = f
    .acc = żyrafę
    .gen = żyrafy
    .ins = żyrafą
    .gait = o jedno pole do przodu, do tyłu albo w bok
    .typed = żyrafę żyrafy żyrafą żyrafie żyrafka żyrafkę żyrafką
elephant = słoń
    .gender = m
    .acc = słonia
    .gen = słonia
    .ins = słoniem
    .gait = o jedno pole na ukos
    .typed = słonia słoniem słoniowi słonik słonika słonikiem
chick = kurczak
    .gender = m
    .acc = kurczaka
    .gen = kurczaka
    .ins = kurczakiem
    .gait = o jedno pole do przodu
    .typed = kurczaka kurczakiem kurczakowi kurczaczek kurczaczka kurczaczkiem kurczę
hen = kura
    .gender = f
    .acc = kurę
    .gen = kury
    .ins = kurą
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
refused_out_of_reach = Tam nie dojdzie: { $animal } chodzi { $animal-gait }.
refused_own_piece_in_the_way = Na tym polu stoi twoje zwierzę.
refused_lion_into_attack = Lew nie może wejść na atakowane pole: zostałby tam złapany.
refused_promotion = Kurczak zostaje kurą dokładnie wtedy, gdy wejdzie do ostatniego rzędu.
refused_not_in_hand = Nie masz w ręce { $animal-gen }.
refused_drop_on_piece = Zwierzę z ręki można postawić tylko na wolnym polu.
refused_chick_on_far_rank = Kurczaka nie wolno postawić w ostatnim rzędzie: nie miałby już dokąd pójść.
allowed = Tak można zagrać.

ending_capture = Lew został złapany.
ending_try = Lew dotarł bezpiecznie do ostatniego rzędu.
ending_no_legal_move = Nie ma już żadnego ruchu.
ending_repetition = Ta sama pozycja powtórzyła się trzy razy.
ending_both_tries = Oba lwy stoją bezpiecznie w ostatnich rzędach.

## A move: in a list, as something that the person did, and as something that can be done

listed_step = { $animal } { $from } → { $to }
listed_capture = { $animal } { $from } → { $to }, łapie { $prey-acc }
listed_drop = { $animal } z ręki na { $to }
listed_drops = { $animal } z ręki na { $targets }
listed_promotion = { $step }, zostaje kurą

did_step = { $animal-gender ->
        [f] Twoja { $animal } poszła
       *[m] Twój { $animal } poszedł
    } { $squares ->
        [off] na inne pole.
       *[on] na { $to }.
    }
did_capture = { $animal-gender ->
        [f] Twoja { $animal } złapała
       *[m] Twój { $animal } złapał
    } { $squares ->
        [off] { $prey-acc }.
       *[on] { $prey-acc } na { $to }.
    }
did_drop = { $animal-gender ->
        [f] Twoja { $animal } została postawiona
       *[m] Twój { $animal } został postawiony
    } na { $squares ->
        [off] planszy.
       *[on] { $to }.
    }

do_step = { $squares ->
        [off] ruszyć { $animal-acc }
       *[on] pójść { $animal-ins } na { $to }
    }
do_capture = { $squares ->
        [off] złapać { $prey-acc } { $animal-ins }
       *[on] złapać { $prey-acc } na { $to } { $animal-ins }
    }
do_drop = { $squares ->
        [off] postawić { $animal-acc } na planszy
       *[on] postawić { $animal-acc } na { $to }
    }

## What is wrong with a move

repeated = Ta sama pozycja powtórzyła się trzeci raz, a to oznacza remis.
still_wins = To nadal wygrywa, ale wolniej.
hung_lion = { $squares ->
        [off] Teraz { $animal } przeciwnika może złapać twojego lwa.
       *[on] Teraz { $animal } przeciwnika z pola { $from } może złapać twojego lwa.
    }
allowed_try = { $squares ->
        [off] Teraz lew przeciwnika może bezpiecznie wejść do twojego rzędu i wygrać.
       *[on] Teraz lew przeciwnika może bezpiecznie wejść na { $to }, do twojego rzędu, i wygrać.
    }
allowed_win = Teraz przeciwnik może { $action } i wygrać { $moves ->
        [one] od razu
       *[other] w { $moves } ruchach
    }.
allowed_loss = Teraz przeciwnik ma pewną wygraną.
missed_capture = A można było złapać lwa przeciwnika!
missed_try = A twój lew mógł bezpiecznie wejść do ostatniego rzędu!
loses_instead = Teraz to przeciwnik może wygrać { $moves ->
        [one] od razu
       *[other] w { $moves } ruchach
    }.
missed_win = Można było wygrać { $moves ->
        [one] od razu
       *[other] w { $moves } ruchach
    }.

their_fork = { $animal-gender ->
        [f] Ta
       *[m] Ten
    } { $animal } atakuje dwa twoje zwierzęta naraz.
their_sacrifice = { $animal-gender ->
        [f] Ta
       *[m] Ten
    } { $animal } to przynęta.
their_free_piece = Tracisz { $prey-acc } i nie łapiesz nic w zamian.
their_zugzwang = Na koniec musisz się ruszyć, a każdy ruch przegrywa.
their_no_move = Wtedy nie masz żadnego ruchu, a to przegrana.
their_drop = Patrz też na zwierzęta w ręce przeciwnika.
their_promotion = Ten kurczak zostaje kurą.
their_lion_run = Na koniec lew przeciwnika wchodzi do twojego rzędu.
their_lion_trap = Na koniec twój lew nie ma dokąd uciec.

your_fork = Jedno zwierzę może zaatakować dwa naraz.
your_sacrifice = Czasem opłaca się oddać zwierzę.
your_free_piece = Jedno ze zwierząt przeciwnika jest słabo pilnowane.
your_zugzwang = Na koniec przeciwnik musi się ruszyć, a każdy jego ruch przegrywa.
your_no_move = Przeciwnik, który nie ma żadnego ruchu, przegrywa.
your_drop = Pamiętaj o zwierzętach w swojej ręce.
your_promotion = Twój kurczak może zostać kurą.
your_lion_run = Na koniec twój lew wchodzi do ostatniego rzędu.
your_lion_trap = Na koniec lew przeciwnika nie ma dokąd uciec.

better = { $squares ->
        [off] Lepiej było { $action }.
       *[on] Lepiej było { $action } ({ $mv }).
    }
holds_longer = { $squares ->
        [off] Było już trudno, ale żeby bronić się dłużej, trzeba było { $action }.
       *[on] Było już trudno, ale żeby bronić się dłużej, trzeba było { $action } ({ $mv }).
    }
line = Dalej mogło być tak: { $moves }.

## A review

at_move = Ruch { $number }: { $text }
review_no_moves = Nie ma jeszcze żadnego twojego ruchu do omówienia.
review_flawless = Ani jednego błędu: każdy twój ruch był najlepszy!
review_inexact = Dobra gra. Nie każdy twój ruch był najlepszy, ale żaden nie był dużo gorszy.
review_hidden = Niektóre twoje ruchy mogły być dużo lepsze, ale żeby mieć pewność, trzeba patrzeć daleko naprzód.
review_harder = Oto jeden ruch, z którego można się czegoś nauczyć. To trudne zadanie.
review_mistakes = Oto { $count ->
        [one] jeden ruch, z którego
        [few] { $count } ruchy, z których
       *[many] { $count } ruchów, z których
    } można się czegoś nauczyć.
review_more = Spójrz też na { $count ->
        [one] ruch { $last }
       *[other] ruchy { $earlier } i { $last }
    }.
review_unsure = Nie wszystko udało się policzyć, więc coś mogło umknąć.
well_done = Brawo za ruch { $number }!
praise_win = To wygrywa w { $moves } ruchach, a żaden inny ruch nie jest tak szybki.
praise_defence = { $moves ->
        [one] Każdy inny ruch od razu by przegrał.
       *[other] Każdy inny ruch przegrałby najdalej w { $moves } ruchach.
    }

attempt_best = Tak! To najlepszy ruch.
attempt_good = Tak, to dobry ruch.
attempt_enough = Tak, ten ruch może być.
attempt_bad = Jest lepszy ruch.

## Hints

hint_capture = Możesz złapać lwa przeciwnika!
hint_try = Twój lew może wejść do ostatniego rzędu!
hint_win = Możesz wygrać { $moves ->
        [one] od razu!
       *[other] w { $moves } ruchach.
    }
hint_hopeless = Żaden ruch już nie uratuje partii. Możesz cofnąć ruch.
hint_lion_attacked = Twój lew jest atakowany!
hint_try_threatened = Lew przeciwnika zaraz wejdzie do twojego rzędu!
hint_lost = Jest trudno. Poszukaj ruchu, który pozwoli bronić się najdłużej.
hint_prey = Możesz złapać zwierzę.
hint_pitfall = Uważaj: jest tu ruch, który szybko przegrywa.
hint_calm = Na razie nic ci nie grozi. Wybierz spokojnie.
hint_piece = Spójrz na { $animal-gender ->
        [f] swoją
       *[m] swojego
    } { $squares ->
        [off] { $animal-acc }.
       *[on] { $animal-acc } na polu { $from }.
    }
hint_hand = Spójrz na { $animal-acc } w swojej ręce.
hint_move = { $squares ->
        [off] Spróbuj { $action }.
       *[on] Spróbuj { $action } ({ $mv }).
    }

## The terminal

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

title = Złapmy Lwa! Poziom { $level }
your_hand = Twoja ręka
computers_hand = Ręka komputera
type_briefly = Wpisz ruch, np. 2c2b albo kurczak 2b. Albo wpisz: { $commands }.
type_in_full = Wpisz ruch: 2c2b, albo 2c 2b, albo kurczak 2b. Z ręki: postaw kurczaka 2b, albo C*2b.
type_commands = Albo wpisz: { $commands }.
your_move = Twój ruch:
you_played = Ty: { $text }
computer_played = Komputer: { $text }
lion_attacked = Uwaga: twój lew jest atakowany!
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
retry_task = Wracamy do ruchu { $number }. Znajdź lepszy ruch niż { $mv }.
retry_nothing = Nie ma błędu do poprawienia.
retry_solution = To jest najlepszy ruch.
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
puzzle_title = Zagadka { $number }: { $task }
puzzle_right = Dobrze! Graj dalej.
puzzle_slower = To też wygrywa, ale dopiero w { $moves } ruchach. Można szybciej.
puzzle_wrong = To nie wygrywa.
puzzle_solved = Rozwiązane!
puzzle_solution = Rozwiązanie:
puzzle_score = { $solved ->
        [0] Tym razem się nie udało. Następnym pójdzie lepiej!
        [one] Udało ci się rozwiązać { $solved } zagadkę z { $posed }.
        [few] Udało ci się rozwiązać { $solved } zagadki z { $posed }.
       *[many] Udało ci się rozwiązać { $solved } zagadek z { $posed }.
    }
ask_next = Naciśnij Enter, aby dostać następną zagadkę, albo wpisz „{ command_quit }”:

## analyze, which speaks to grown-ups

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
analyze_ending = { $ending ->
        [capture] złapany lew
        [try] lew w ostatnim rzędzie
        [no-legal-move] brak ruchu
        [repetition] powtórzenie pozycji
       *[both-tries] oba lwy w ostatnich rzędach
    }
analyze_won = Wynik: wygrywa { analyze_unnamed } ({ $how }).
analyze_drawn = Wynik: remis ({ $how }).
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
