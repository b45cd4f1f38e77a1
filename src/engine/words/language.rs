//! The supported languages. Each has a catalogue: the set of its translated Fluent messages.

use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};

type Catalogue = FluentBundle<FluentResource>;

/// Defines the enum [`Language`]. An entry such as `Polish = "pl", ["polski"];` gives a language's code, and the other
/// names that a user may type for it. The code also names the language's Fluent files: `pl.ftl` and `pl-page.ftl`.
macro_rules! languages {
    ($($(#[$attribute:meta])? $variant:ident = $code:literal, $aliases:expr;)*) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub(crate) enum Language {
            $($(#[$attribute])? $variant,)*
        }

        impl Language {
            pub(crate) const ALL: [Self; [$($code),*].len()] = [$(Self::$variant),*];

            pub(crate) const fn code(self) -> &'static str {
                match self {
                    $(Self::$variant => $code,)*
                }
            }

            pub(crate) const fn aliases(self) -> &'static [&'static str] {
                match self {
                    $(Self::$variant => &$aliases,)*
                }
            }

            /// Returns the language's two Fluent files: the program's sentences, and the texts of the web page.
            pub(super) const fn sources(self) -> [&'static str; 2] {
                match self {$(
                    Self::$variant => {
                        [include_str!(concat!($code, ".ftl")), include_str!(concat!($code, "-page.ftl"))]
                    }
                )*}
            }
        }
    };
}

languages! {
    #[default]
    English = "en", ["english"];
    Polish = "pl", ["polish", "polski"];
    Japanese = "ja", ["japanese", "日本語"];
}

impl Language {
    /// Returns the language whose code or [alias](Language::aliases) is `name`, such as `pl` or `polski`.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let is_name = |known: &&str| known.eq_ignore_ascii_case(name);
        Self::ALL.into_iter().find(|language| is_name(&language.code()) || language.aliases().iter().any(is_name))
    }

    /// Returns the language of a locale such as `ja-JP` or `pl_PL.UTF-8`.
    pub(crate) fn of_locale(locale: &str) -> Option<Self> {
        locale.split(|c: char| !c.is_ascii_alphabetic()).next().and_then(Self::named)
    }

    /// Returns the id and the translation of each text of the web page. Arguments are left as `{$NAME}`, for the page
    /// to fill in.
    pub(crate) fn page_words(self) -> impl Iterator<Item = (&'static str, String)> {
        names_in(self.sources()[1]).map(move |id| (id, self.message(id, None)))
    }

    /// Returns the language's translated messages. They are parsed on first use, so an engine that only plays moves
    /// spends no time on them.
    fn catalogue(self) -> &'static Catalogue {
        static CATALOGUES: [OnceLock<Catalogue>; Language::ALL.len()] = [const { OnceLock::new() }; _];
        CATALOGUES[self as usize].get_or_init(|| self.parse())
    }

    fn parse(self) -> Catalogue {
        let mut catalogue = Catalogue::new_concurrent(vec![self.code().parse().expect("the code is valid")]);
        // By default Fluent wraps each argument in Unicode direction marks, which terminals would show as stray
        // characters.
        catalogue.set_use_isolating(false);
        for text in self.sources() {
            let resource = FluentResource::try_new(text.to_owned()).expect("the tests parse each catalogue");
            catalogue.add_resource(resource).expect("the tests find a message that stands twice");
        }
        catalogue
    }

    /// Formats the message `id`. If the message is missing, returns the id in braces, as Fluent does for a missing
    /// argument.
    pub(super) fn message(self, id: &str, arguments: Option<&FluentArgs>) -> String {
        let catalogue = self.catalogue();
        match catalogue.get_message(id).and_then(|message| message.value()) {
            Some(pattern) => catalogue.format_pattern(pattern, arguments, &mut Vec::new()).into_owned(),
            None => format!("{{{id}}}"),
        }
    }

    /// Returns the name and the text of each attribute of the message `id`. Examples are the grammatical cases of an
    /// animal's name.
    pub(super) fn attributes(self, id: &str) -> impl Iterator<Item = (&'static str, String)> + use<> {
        let catalogue = self.catalogue();
        catalogue.get_message(id).into_iter().flat_map(|message| message.attributes()).map(|attribute| {
            (attribute.id(), catalogue.format_pattern(attribute.value(), None, &mut Vec::new()).into_owned())
        })
    }

    /// Returns the words that a person may type for the message `id`: those in its text, and in its attribute `.typed`.
    pub(super) fn typed_words(self, id: &str) -> Vec<String> {
        let (_, typed) = self.attributes(id).find(|&(name, _)| name == "typed").unwrap_or_default();
        self.message(id, None).split_whitespace().chain(typed.split_whitespace()).map(str::to_owned).collect()
    }
}

/// Returns the ids of the messages in `text`, a Fluent file. A line that starts with a letter begins a message, and its
/// first word is the id.
pub(super) fn names_in(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| line.starts_with(char::is_alphabetic)).filter_map(|line| line.split(' ').next())
}
