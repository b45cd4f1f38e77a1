# The labels of the board's web page, in Polish. The page's JavaScript fills in arguments such as { $side } by plain
# text replacement, so a message cannot use a Fluent selector, for example to choose a plural form.
# So a number must stand on its own, or after "w", where the noun has one form for all plurals ("w 5 ruchach").

## The language's name and its defaults

page_language_name = Polski
page_sentence_gap = { sentence_gap }
page_default_squares = { default_squares }
page_default_rules = zlapmylwa

## The header, and status and error messages

page_title = Złapmy Lwa!
page_lessons = Lekcje
page_play = Gra
page_puzzles = Zagadki
page_study = Analiza
page_rules = Zasady
page_sound = Dźwięki i czytanie na głos
page_settings = Język i ustawienia
page_close = Zamknij
page_solving = Komputer uczy się gry: { $percent }%
page_waiting = Chwileczkę: komputer jeszcze uczy się gry.
page_no_table = Na tym urządzeniu nie udało się obliczyć tablicy ocen, więc oceny są przybliżone i może brakować zagadek. Zamknij inne programy i odśwież stronę albo spróbuj w innej przeglądarce.
page_lost = Brak połączenia z programem. Partia jest zachowana i potoczy się dalej, gdy tylko „zlapmy-lwa board” znów będzie działać.
page_lost_token = Brak połączenia z programem. Partia jest zachowana. Próbuję połączyć się ponownie. Jeśli program uruchomiono od nowa, otwórz jego nowy adres.
page_crashed = Komputer przestał grać i uruchamia się ponownie. Partia jest zachowana.
page_unsupported = Gra z komputerem nie działa w tej przeglądarce. Potrzeba Chrome 110, Firefoksa 121, Safari 16.4 lub nowszych oraz trochę wolnej pamięci. Odśwież stronę, aby spróbować ponownie.
page_crowded = Otwartych plansz jest za dużo. Zamknij inną, a ta ruszy dalej.
page_storage_damaged = Nie udało się odczytać części tego, co zapamiętała przeglądarka, więc ta część zaczyna się od nowa.
page_storage_later = Część zapamiętanych danych pochodzi z nowszej wersji gry. Te dane zostają nienaruszone, ale zmiany w nich nie będą zapisywane. Aby z nich korzystać, otwórz nowszą wersję.
page_storage_unavailable = Ta przeglądarka nie pozwala stronie niczego zapamiętać. Można grać, ale po odświeżeniu wszystko zacznie się od nowa.
page_storage_full = Przeglądarka nie ma już miejsca dla tej strony, więc to, co teraz robisz, może zniknąć po odświeżeniu. Zapisz w Analizie to, co chcesz zachować.
page_failure = Coś poszło nie tak. Po odświeżeniu partia wróci. Do zgłoszenia błędu: { $cause }
page_cannot_draw = Coś poszło nie tak i nie da się pokazać gry. Partie i postępy są zachowane. Odśwież stronę, a jeśli to nie pomoże, wybierz „Zacznij od nowa”.
page_reload = Odśwież
page_reset_view = Zacznij od nowa
page_browsers = Gra wymaga przeglądarki Chrome 110, Firefox 121, Safari 16.4 lub nowszej.
page_for_report = Do zgłoszenia błędu: { $cause }

## The settings

page_language = Język
page_rules_note = Każdy gracz wybiera zasady dla siebie. Rozpoczęta partia, zapis i link zachowują swoje zasady.
page_square_names = Nazwy pól
page_squares_books = A1–C4, jak w książkach
page_squares_usi = 3a–1d, jak w USI

## The name of a move. For the arguments, see en-page.ftl.

page_move_step = { $animal } { $to }{ $promotion }
page_move_drop = { $animal } ↓{ $to }
page_move_twin = { $animal } { $from }–{ $to }{ $promotion }
page_promotion_mark = +
page_twin_left = z lewej
page_twin_right = z prawej
page_twin_forward = do przodu
page_twin_sideways = w bok
page_twin_back = do tyłu

## The board

page_lion = { lion }
page_giraffe = { giraffe }
page_elephant = { elephant }
page_chick = { chick }
page_hen = { hen }
page_first = Las
page_second = Niebo
page_board = Plansza
page_polish_rules = Zasady polskie
page_japanese_rules = Zasady japońskie
page_hand = Ręka: { $side }
page_held = { $animal } w ręce: { $count }
page_empty = puste
page_reachable = można tu pójść
page_danger = tu lew mógłby zostać złapany
page_attacked = pod atakiem
page_hinted = podpowiedź
page_marked = zaznaczone
page_not_yours = { refused_not_your_piece }
page_won_by_capture = { won_by_capture }
page_lost_by_capture = { lost_by_capture }
page_won_by_try = { won_by_try }
page_lost_by_try = { lost_by_try }
page_won_by_no_move = { won_by_no_move }
page_lost_by_no_move = { lost_by_no_move }
page_ended_by_capture = { $loser } traci lwa.
page_ended_by_try = { $winner } doprowadza lwa bezpiecznie do ostatniego rzędu.
page_ended_by_no_move = { $loser } nie ma już żadnego ruchu.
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
page_rule_sets = Polskie zasady dodają do japońskich dwa zakazy. { polish_bans }
page_keys = Między polami poruszasz się klawiszem Tab i strzałkami, Enter podnosi i stawia zwierzę, a Esc je odkłada.

## Play

page_computer = Komputer, poziom { $level }
page_mercy_1 = Komputer gra dość łagodnie
page_mercy_2 = Komputer gra łagodnie
page_mercy_3 = Komputer gra bardzo łagodnie
page_growing_at = Komputer, który rośnie z tobą: stopień { $step } z { $steps }
page_step_up = Awansujesz na { $step }. stopień!
page_your_turn = Twój ruch.
page_turn_of = Teraz gra { $side }.
page_how_to_move = Dotknij zwierzęcia, a zobaczysz, dokąd może pójść.
page_in_check = { lion_attacked }
page_try_threatened = { hint_try_threatened }
page_thinking = Ruch komputera.
page_you_win = Wygrywasz!
page_computer_wins = Wygrywa komputer.
page_side_wins = Wygrywa { $side }!
page_drawn = Remis.
page_new_game = Nowa gra
page_undo = Cofnij
page_hint = Podpowiedź
page_coach = Trener
page_coach_on = Trener patrzy na twoje ruchy i zatrzyma cię, gdy zrobisz wyraźny błąd.
page_coach_off = Trener nie odezwie się do końca partii.
page_try_again = Jeszcze raz
page_go_on = Graj dalej
page_taken_back = Cofamy ten ruch. Spróbuj innego.
page_play_again = Zagraj znowu
page_last_game = Ostatnia partia
page_learn = Omówienie
page_study_game = Analiza
page_held_no_move = Wygrana uciekła ci już w pierwszym ruchu.
page_held_one_move = Wygrana uciekła ci po jednym dobrym ruchu.
page_held_moves = Wygrana uciekła ci po { $moves } dobrych ruchach.

## The "New game" dialog

page_opponent = Z kim grasz?
page_growing = Rośnie z tobą
page_challenge = Wyzwanie
page_challenge_note = Pokonaj bezbłędnego gracza. To on zaczyna, więc możesz wygrać, ale musisz grać niemal bez pomyłek. Zaczyna na różne sposoby.
page_step_1 = Nowicjusz
page_step_2 = Uczeń
page_step_3 = Spryciarz
page_step_4 = Mistrz
page_step_5 = Bezbłędny
page_two_people = Dwie osoby
page_side = Twoja strona
page_be_first = zaczyna
page_be_second = gra jako drugie
page_more = Więcej
page_level = Przesuń, aby ustalić siłę gry. { $opponent }
page_rule_set = Zasady
page_zlapmylwa = Polskie: Złapmy Lwa!
page_dobutsu = Japońskie: Dōbutsu shogi
page_handicap = Fory: które zwierzęta nie grają
page_handicap_note = Jedna strona gra bez nich i zaczyna partię: przeciwnik, chyba że wybierzesz inaczej.
page_gives_handicap = To ja daję fory
page_coordinates = Pokazuj nazwy pól
page_earlier = Wcześniejsze partie: { $count }
page_move_count = Ruchy: { $plies }
page_won_by = Wygrywa: { $side }
page_won_by_you = Twoja wygrana.
page_won_by_computer = Wygrał komputer.
page_line_count = Warianty: { $count }
page_comment_count = Komentarze: { $count }
page_has_draft = Niedokończona pozycja
page_version_has = W tej wersji: { $what }
page_start = Zaczynamy

## The review after a game, and puzzles

page_replay = Powtórka
page_solution = Rozwiązanie
page_skip = Pomiń
page_next = Dalej
page_done = Gotowe
page_find_better = Poszukaj lepszego ruchu.
page_mended = { retry_mended }
page_best_move = { retry_solution }
page_seeking_puzzle = Szukam zagadki…
page_win_in_one = Wygraj jednym ruchem.
page_win_in_many = Wygraj w { $moves } ruchach.
page_solved = { puzzle_solved }
page_try_another = Spróbuj innego ruchu.
page_hint_costs = Kolejna podpowiedź pokaże ruch, a następne zagadki będą łatwiejsze.
page_watch_solution = Zobacz rozwiązanie.
page_solved_count = Rozwiązane: { $solved }
page_grade = Trudność { $grade } z 5
page_difficulty = Trudność
page_ladder_note = Zagadki robią się trudniejsze, gdy je rozwiązujesz, i łatwiejsze, gdy są za trudne.
page_only_move = { puzzle_only_move }
page_saved = To był jedyny ratunek.
page_own_mistake = Przekreślony ruch był błędem. Poszukaj lepszego.
page_from_a_game = Błąd z partii
page_no_mistakes = Trener nie znalazł błędu tego gracza.
page_many_mistakes = Ten gracz popełnił ponad { $most } błędów. Do zagadek trafia { $most } najłatwiejszych.
page_no_such_puzzle = Nie udało się znaleźć takiej zagadki. Wybierz inny temat albo inną trudność.
page_bad_puzzle_link = W tym linku nie ma zagadki: jest uszkodzony albo pochodzi z nowszej wersji.
page_puzzle_link = Link do tej zagadki
page_kind = Czego szukasz
page_mixed = Na zmianę
page_wins = Wygranej
page_defences = Obrony
page_more_of_puzzles = Tematy, zasady i link
page_theme = Jeden temat
page_theme_capture = Złap lwa
page_theme_try = Ostatni rząd
page_theme_lion_trap = Lew w pułapce
page_theme_lion_run = Bieg lwa
page_theme_drop = Zwierzę z ręki
page_theme_promotion = Kura
page_theme_free_piece = Łatwa zdobycz
page_theme_fork = Widełki
page_theme_sacrifice = Ofiara
page_theme_zugzwang = Przymus ruchu
page_theme_save_lion = Ratuj lwa
page_theme_stop_try = Zatrzymaj lwa
page_theme_hidden_danger = Ukryta groźba

## A sheet of puzzles to print

page_print = Drukuj
page_sheet = Arkusz z zagadkami
page_sheet_new = Nowe zagadki: trudność { $grade }, { $theme }
page_sheet_mistakes = Błędy tego gracza
page_sheet_empty = Ten gracz nie ma błędów do przećwiczenia.
page_sheet_count = Liczba zagadek

## Lessons

page_all_lessons = Wszystkie lekcje
page_show_me = Pokaż
page_play_instead = Zagraj partię
page_tasks_done = Gwiazdki: { $done } z { $tasks }
page_well_done = Brawo!
page_stage_done = Brawo! Masz wszystkie gwiazdki z tej lekcji.
page_not_that_move = Nie ten ruch. Spróbuj jeszcze raz.
page_see_what_follows = Zobacz, co się wtedy stanie.
page_lesson_chick = Kurczak chodzi o jedno pole do przodu. Zaprowadź go do gwiazdki.
page_lesson_giraffe = Żyrafa chodzi o jedno pole do przodu, do tyłu albo w bok. Zaprowadź ją do gwiazdki.
page_lesson_elephant = Słoń chodzi o jedno pole na ukos. Zaprowadź go do gwiazdki.
page_lesson_lion = Lew chodzi o jedno pole w każdą stronę. Zaprowadź go do gwiazdki.
page_lesson_capture = Złap zwierzę z gwiazdką. Trafi do twojej ręki.
page_lesson_hen = W ostatnim rzędzie kurczak zmienia się w kurę, która ma więcej ruchów. Idź do gwiazdki.
page_lesson_drop = Postaw zwierzę z ręki na gwiazdce.
page_lesson_catch = Złap lwa przeciwnika, a wygrasz!
page_lesson_save = Twój lew jest atakowany. Uratuj go!
page_lesson_guard = Zwierzę z tarczą jest atakowane. Obroń je innym zwierzęciem.
page_lesson_try = Doprowadź swojego lwa bezpiecznie do ostatniego rzędu, a wygrasz!
page_lesson_stop_try = Lew przeciwnika zaraz wejdzie do twojego rzędu. Zatrzymaj go!
page_lesson_trap = Zaatakuj lwa przeciwnika i odetnij mu wszystkie drogi ucieczki.

## Players

page_sun = Słońce
page_moon = Księżyc
page_flower = Kwiatek
page_fish = Rybka
page_heart = Serce
page_boat = Łódka
page_tree = Drzewo
page_cloud = Chmurka
page_apple = Jabłko
page_house = Domek
page_car = Autko
page_umbrella = Parasol
page_player_seat = Ty: { $player }. Zmień gracza
page_who_plays = Kto gra?
page_new_player = Nowy gracz: { $player }
page_for_grown_ups = Dla dorosłych
page_players_note = Graczy może być najwyżej { $most }. Każdy ma własne lekcje, przeciwnika, zagadki, partie i analizy. Przeglądarka może to wszystko usunąć, więc co jakiś czas zapisz gracza w pliku.
page_save_player = Zapisz w pliku: { $player }
page_restore_player = Dodaj gracza z pliku
page_player_restored = Przywrócono gracza: { $player }.
page_player_joined = Dane z pliku dołączono do gracza: { $player }.
page_player_unchanged = Ten gracz już tu jest i ma wszystko, co zawiera plik: { $player }.
page_player_removed = Usunięto gracza: { $player }.
page_same_child = Czy to to samo dziecko?
page_picture_taken = W pliku jest gracz { $player }, ale ktoś z tym obrazkiem już grał na tym urządzeniu. Niezależnie od wyboru nikt nie straci postępów.
page_join_players = To samo dziecko: połącz jako { $player }
page_other_child = Jeśli to inne dziecko, wybierz nowy obrazek dla dziecka z pliku.
page_player_damaged = To nie jest plik gracza albo plik jest uszkodzony. Nic się nie zmieniło.
page_player_later = Ten plik pochodzi z nowszej wersji. Nic się nie zmieniło.
page_players_crowded = Graczy jest już { $most }. Najpierw usuń jednego.
page_player_no_room = Przeglądarka nie ma miejsca na tego gracza. Nic się nie zmieniło.
page_grown_ups_sum = Aby dodać albo usunąć gracza, wpisz, ile to jest { $one } razy { $other }
page_removal_note = Usunięcie gracza na zawsze kasuje jego postępy, partie i analizy.
page_remove_player = Usuń: { $player }
page_overview = Postępy wszystkich graczy
page_player_name = Imię: { $player }
page_lessons_done = Lekcje: { $done } z { $lessons }
page_games_finished = Partie: { $count }
page_puzzles_solved = Rozwiązane zagadki: { $solved }, trudność { $grade }
page_mistakes_left = Błędy do przećwiczenia: { $count }

## Study

page_to_start = Początek
page_back = Wstecz
page_forward = Dalej
page_to_end = Koniec
page_open = Otwórz
page_save = Zapisz
page_edit = Ustaw pozycję
page_resume_draft = Dokończ ustawianie pozycji
page_flip = Obróć planszę
page_play_from_here = Graj od tego miejsca
page_leave_side_line = Wróć do partii
page_side_line = Wariant boczny
page_promote = Przenieś wariant wyżej
page_delete_line = Usuń wariant
page_delete_moves = Usuń od tego ruchu
page_comment = Komentarz
page_has_comment = z komentarzem
page_comment_on_move = Twój komentarz do ruchu { $move }
page_comment_on_start = Twój komentarz do pozycji początkowej
page_all_moves = Pokazuj na planszy wszystkie ruchy, także złe
page_turning_point = Punkt zwrotny: { $ply }. { $move }, gra { $side }
page_never_turned = Żaden ruch w tej partii nie zmienił wyniku.
page_learn_from = Ćwicz na błędach: { $side }
page_game_ends_here = Tu partia się skończyła.
page_if_played_on = Gdyby grać dalej:
page_outlook_win = { $side } wygrywa w { $moves } ruchach.
page_outlook_next_move = { $side } wygrywa w następnym ruchu.
page_outlook_at_once = { $side } może wygrać od razu.
page_outlook_draw = Przy najlepszej grze będzie remis.
page_outlook_unsure = Ocena nie jest pewna.
page_winning = Ruchy wygrywające
page_drawing = Ruchy remisujące
page_losing = Ruchy przegrywające
page_unknown = Ruchy bez oceny
page_values_note = + wygrywa, − przegrywa, = remisuje. Liczba mówi, ile ruchów zrobi zwycięzca przy najlepszej grze.
page_best_line = Najlepszy wariant
page_move_list = Przebieg partii
page_chart = Wykres pokazujący, kto wygrywa po każdym ruchu
page_chart_note = Im dłuższy słupek na wykresie, tym bliższa wygrana. ?? i ▲ zmieniają wynik, ? to inny błąd, a ?! tylko opóźnia wygraną albo przyspiesza przegraną.
page_played = { $side } gra { $move }; trener proponuje { $best }.
page_note_for = { note_for }
page_other_rules = W tej partii albo w jednym z jej wariantów jest ruch, na który te zasady nie pozwalają.
page_tree_full = Analiza mieści do { $plies } półruchów w jednym wariancie i do { $moves } łącznie.
page_flip_short = Obróć
page_open_whole = Otwórz całą stronę
page_bad_embedded_link = Link do tej planszy jest uszkodzony albo pochodzi z nowszej wersji.
page_bad_link = Ten link jest uszkodzony albo pochodzi z nowszej wersji. Na planszy zostaje twoja ostatnia partia.

## Practising a study, and the course

page_practise = Ćwicz
page_practise_side = Ćwicz jako { $side }
page_stop_practice = Oceny
page_from_the_start = Od nowa
page_find_move = Teraz gra { $side }. Co zagrasz?
page_right_move = Tak jest!
page_also_good = To też dobry ruch. Tu ćwiczymy jednak ten, który pokazuje strzałka.
page_play_this = Zagraj tak, jak pokazuje strzałka.
page_gives_result_away = Ten ruch pogarsza wynik.
page_nothing_to_practise = Ten gracz nie ma tu ruchów do przećwiczenia.
page_practice_done = Koniec! Opanowane pozycje: { $known } z { $total }.
page_will_come_back = Do tych, które się nie udały, jeszcze wrócimy.
page_course = Kurs
page_course_note = Niebo, które rusza się jako drugie, zawsze może wygrać. Kurs pokazuje, jak to zrobić. Zaczyna od pozycji, które najbardziej przydadzą ci się w Wyzwaniu.
page_course_progress = Opanowane pozycje kursu: { $known } z { $total }
page_course_part = Część { $part }
page_chapter = Rozdział { $number }
page_no_course = Kurs wymaga tablicy ocen, a na tym urządzeniu nie udało się jej obliczyć.

## Opening and saving game records

page_open_game = Otwórz partię
page_paste = Wklej zapis: KIF, PGN, listę ruchów, SFEN albo link zawierający ruchy
page_choose_file = Albo wybierz plik lub upuść go tutaj
page_which_game = Numer partii, od 1 do { $games }
page_previous_game = Poprzednia partia
page_next_game = Następna partia
page_link_without_moves = W tym linku nie ma partii do odczytania, a plansza niczego nie pobiera. Na lishogi wyeksportuj partię jako KIF i otwórz ten plik.
page_file_unreadable = Przeglądarka nie może odczytać tego pliku.
page_file_too_large = Ten zapis ma ponad 1 MB. Podziel go na mniejsze pliki.
page_game_too_long = Ta partia jest za długa. Plansza mieści do { $plies } półruchów w jednym wariancie i do { $moves } łącznie.
page_no_game = Nie ma tu żadnej partii. Plansza czyta KIF, PGN, listy ruchów i SFEN.
page_line = Wiersz { $line }
page_quoted = „{ $text }”
page_illegal_move = Tego ruchu nie da się tam zagrać.
page_after_the_end = Partia jest już wtedy skończona.
page_no_such_animal = Gracz, który ma ruch, nie ma tam takiego zwierzęcia.
page_out_of_reach = To zwierzę tak nie chodzi.
page_square_taken = Pole jest zajęte.
page_promotion = { refused_promotion }
page_ambiguous_move = To może oznaczać więcej niż jeden ruch.
page_no_move = To nie jest ruch. Komentarz pisze się w nawiasach klamrowych.
page_stray_move = Jest tu ruch, ale w miejscu, w którym ruchów się nie czyta.
page_lions = { $side } musi mieć dokładnie jednego lwa.
page_too_many_animals = Za dużo zwierząt jednego rodzaju: { $animal }. W grze są po dwa, a kura liczy się jako kurczak.
page_bad_text = Tego nie da się odczytać.
page_bracket = Jeden z nawiasów nie ma pary.
page_later_format = Ta partia pochodzi z nowszej wersji programu.
page_numbering = Numery ruchów nie idą po kolei. Może brakować wiersza albo któryś się powtarza.
page_broken_side_line = Od tego miejsca nie da się odczytać wariantu, więc jego reszta została pominięta.
page_two_readings = Te ruchy tworzą partię bez względu na to, po której stronie jest rząd 1. Sprawdź, czy to ta właściwa.
page_player_order = Nie wiadomo, czy zaczynały czarne, czy białe. Sprawdź imiona graczy.
page_boundary = Nie wiadomo, czy zaczyna się tu nowa partia. Sprawdź, czy partia jest cała.
page_results_differ = Podany wynik nie pasuje do reszty zapisu.
page_incomplete = Może brakować części zapisu.
page_encoding = Kodowanie pliku trzeba było odgadnąć, więc sprawdź imiona.
page_damaged_text = Niektórych liter nie da się odczytać.
page_skipped = Ten tekst nie należy do żadnej partii, więc został pominięty, tak jak inne podobne.
page_swap_flanks = Dalszą część partii da się odczytać po zamianie w pliku znaków 左 i 右, które myli jedna z aplikacji.
page_read_from_top = Czytaj z rzędem 1 na górze
page_read_from_bottom = Czytaj z rzędem 1 na dole
page_read_as_japanese = Czytaj według zasad japońskich
page_read_as_polish = Czytaj według zasad polskich
page_open_part = Otwórz partię do tego miejsca
page_save_game = Zapisz partię
page_with_notes = Dodaj do pliku uwagi trenera
page_picture = Obrazek
page_picture_options = Ustawienia obrazka
page_picture_title = Tytuł
page_picture_arrows = Narysuj strzałkami następne ruchy z analizy
page_export_warning = Plik { $format } nie pomieści wszystkiego (opis po angielsku):
page_link_too_long = Ta analiza jest za długa na link. Zapisz ją w pliku.
page_link = Link do tej partii i pozycji
page_copy = Skopiuj link
page_copied = Skopiowano.
page_copy_yourself = Link jest zaznaczony: skopiuj go ręcznie.

## The position editor

page_editor_help = Przestawiaj zwierzęta do woli. Dotknij pustego miejsca, by dodać nowe.
page_put_on = Postaw na { $square }
page_cancel = Anuluj
page_turn_round = Odwróć
page_remove = Usuń
page_to_move = Ruch: { $side }
page_start_position = Pozycja początkowa
page_clear = Wyczyść planszę
