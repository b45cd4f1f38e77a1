//! The game's words in English and in Polish.

use std::cmp::Ordering;

use crate::rules::{Animal, Ending, IllegalMove, RuleSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Language {
    #[value(name = "en", alias = "english")]
    English,
    #[value(name = "pl", alias = "polish", alias = "polski")]
    Polish,
}

impl Language {
    pub(super) const ALL: [Self; 2] = [Self::English, Self::Polish];

    pub(super) fn of_system() -> Self {
        if sys_locale::get_locale().is_some_and(|locale| locale.starts_with("pl")) {
            Self::Polish
        } else {
            Self::English
        }
    }

    pub(super) fn pick<T>(self, english: T, polish: T) -> T {
        match self {
            Self::English => english,
            Self::Polish => polish,
        }
    }

    pub(super) fn animal(self, animal: Animal) -> &'static str {
        match animal {
            Animal::Lion => self.pick("lion", "lew"),
            Animal::Giraffe => self.pick("giraffe", "żyrafa"),
            Animal::Elephant => self.pick("elephant", "słoń"),
            Animal::Chick => self.pick("chick", "kurczak"),
            Animal::Hen => self.pick("hen", "kura"),
        }
    }

    pub(super) fn gait(self, animal: Animal) -> &'static str {
        match animal {
            Animal::Lion => self.pick("one square in any direction", "o jedno pole w każdą stronę"),
            Animal::Giraffe => {
                self.pick("one square forward, back or sideways", "o jedno pole do przodu, do tyłu albo w bok")
            }
            Animal::Elephant => self.pick("one square diagonally", "o jedno pole na ukos"),
            Animal::Chick => self.pick(
                "one square forward; becomes a hen on the far row",
                "o jedno pole do przodu; w ostatnim rzędzie zostaje kurą",
            ),
            Animal::Hen => self.pick("one square, but not diagonally back", "o jedno pole, ale nie na ukos do tyłu"),
        }
    }

    pub(super) fn goal(self, rules: RuleSet) -> String {
        let goal = self.pick(
            "Catch the other lion, or bring yours safely to the far row.\nAn animal that you catch is yours: put it on an empty square instead of moving.",
            "Złap lwa przeciwnika albo doprowadź swojego bezpiecznie do ostatniego rzędu.\nZłapane zwierzę jest twoje: zamiast ruchu możesz je postawić na wolnym polu.",
        );
        let bans = self.pick(
            "\nA lion may not step onto an attacked square, and a chick may not be put on the far row.",
            "\nLew nie może wejść na atakowane pole, a kurczaka nie wolno postawić w ostatnim rzędzie.",
        );
        [goal, if rules == RuleSet::ZlapmyLwa { bans } else { "" }].concat()
    }

    pub(super) fn commands(self) -> &'static str {
        self.pick(
            "Type a move: 2c2b, or 2c 2b, or chick 2b. From your hand: put chick 2b, or C*2b.\nOr type: moves, hint, undo, board, help, quit.",
            "Wpisz ruch: 2c2b, albo 2c 2b, albo kurczak 2b. Z ręki: postaw kurczak 2b, albo C*2b.\nAlbo wpisz: ruchy, podpowiedź, cofnij, plansza, pomoc, koniec.",
        )
    }

    pub(super) fn refusal(self, reason: IllegalMove) -> String {
        let text = match reason {
            IllegalMove::OutOfReach(animal) => {
                let (name, gait) = (self.animal(animal), self.gait(animal));
                return self.pick(
                    format!("The {name} cannot go there. It moves {gait}."),
                    format!("Tam nie dojdzie: {name} chodzi {gait}."),
                );
            }
            IllegalMove::NotInHand(piece) => {
                let name = self.animal(piece.animal());
                return self.pick(
                    format!("You have no {name} in your hand."),
                    format!("Nie masz w ręce takiego zwierzęcia ({name})."),
                );
            }
            IllegalMove::GameOver => ("The game is over.", "Partia już się skończyła."),
            IllegalMove::NoPiece => ("You have no such animal there.", "Nie masz tam takiego zwierzęcia."),
            IllegalMove::NotYourPiece => ("That animal is not yours.", "To nie jest twoje zwierzę."),
            IllegalMove::OwnPieceInTheWay => {
                ("Your own animal stands on that square.", "Na tym polu stoi twoje zwierzę.")
            }
            IllegalMove::DropOnPiece => (
                "An animal from your hand needs an empty square.",
                "Zwierzę z ręki można postawić tylko na wolnym polu.",
            ),
            IllegalMove::MustPromote | IllegalMove::CannotPromote => (
                "A chick becomes a hen only by stepping onto the far row.",
                "Kurczak zostaje kurą tylko wtedy, gdy wejdzie do ostatniego rzędu.",
            ),
            IllegalMove::LionIntoAttack => (
                "Your lion may not step onto an attacked square: it would be caught there.",
                "Lew nie może wejść na atakowane pole: zostałby tam złapany.",
            ),
            IllegalMove::ChickOnFarRank => (
                "A chick may not be dropped on the far rank: it could never move from there.",
                "Kurczaka nie wolno postawić w ostatnim rzędzie: nie miałby już dokąd pójść.",
            ),
        };
        self.pick(text.0, text.1).to_owned()
    }

    /// The end of a game whose `result` is the person's.
    pub(super) fn ending(self, result: Ordering, ending: Ending) -> String {
        let verdict = match result {
            Ordering::Greater => self.pick("You win!", "Wygrywasz!"),
            Ordering::Equal => self.pick("It is a draw.", "Remis."),
            Ordering::Less => self.pick("The computer wins.", "Wygrywa komputer."),
        };
        let reason = match ending {
            Ending::Capture => self.pick("The lion has been caught.", "Lew został złapany."),
            Ending::Try => {
                self.pick("The lion has reached the far row safely.", "Lew dotarł bezpiecznie do ostatniego rzędu.")
            }
            Ending::NoLegalMove => self.pick("There is no move left to make.", "Nie ma już żadnego ruchu."),
            Ending::Repetition => {
                self.pick("The same position has come up three times.", "Ta sama pozycja powtórzyła się trzy razy.")
            }
            Ending::BothTries => {
                self.pick("Both lions are safe on the far rows.", "Oba lwy stoją bezpiecznie w ostatnich rzędach.")
            }
        };
        format!("{reason} {verdict}")
    }

    pub(super) fn result(self, result: Ordering) -> &'static str {
        match result {
            Ordering::Greater => self.pick("a win", "wygrana"),
            Ordering::Equal => self.pick("a draw", "remis"),
            Ordering::Less => self.pick("a loss", "przegrana"),
        }
    }
}
