//! The supported languages. Each has a catalogue: the set of its translated Fluent messages.

use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};

use crate::rules::Animal;

type Catalogue = FluentBundle<FluentResource>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Language {
    #[default]
    English,
    Polish,
}

impl Language {
    pub(crate) const ALL: [Self; 2] = [Self::English, Self::Polish];

    /// Returns the language whose code or [alias](Language::aliases) is `name`, such as `pl` or `polski`.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let is_name = |known: &&str| known.eq_ignore_ascii_case(name);
        Self::ALL.into_iter().find(|language| is_name(&language.code()) || language.aliases().iter().any(is_name))
    }

    pub(crate) const fn aliases(self) -> &'static [&'static str] {
        match self {
            Self::English => &["english"],
            Self::Polish => &["polish", "polski"],
        }
    }

    pub(crate) const fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Polish => "pl",
        }
    }

    /// Returns the language's two Fluent files: the program's sentences, and the texts of the web page.
    pub(super) const fn sources(self) -> [&'static str; 2] {
        match self {
            Self::English => [include_str!("en.ftl"), include_str!("en-page.ftl")],
            Self::Polish => [include_str!("pl.ftl"), include_str!("pl-page.ftl")],
        }
    }

    /// Returns the id and the translation of each text of the web page. Arguments are left as `{$NAME}`, for the page
    /// to fill in.
    pub(crate) fn page_words(self) -> impl Iterator<Item = (&'static str, String)> {
        names_in(self.sources()[1]).map(move |id| (id, self.message(id, None)))
    }

    /// Returns the language's translated messages. They are parsed on first use, so an engine that only plays moves
    /// spends no time on them.
    fn catalogue(self) -> &'static Catalogue {
        static ENGLISH: LazyLock<Catalogue> = LazyLock::new(|| Language::English.parse());
        static POLISH: LazyLock<Catalogue> = LazyLock::new(|| Language::Polish.parse());
        match self {
            Self::English => &ENGLISH,
            Self::Polish => &POLISH,
        }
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

    /// Returns the name and the text of each attribute that the translation file gives for `animal`. Examples are the
    /// grammatical cases of the animal's name.
    pub(super) fn attributes(self, animal: Animal) -> impl Iterator<Item = (&'static str, String)> {
        let catalogue = self.catalogue();
        let attributes =
            catalogue.get_message(&animal.to_string()).into_iter().flat_map(|message| message.attributes());
        attributes.map(|attribute| {
            (attribute.id(), catalogue.format_pattern(attribute.value(), None, &mut Vec::new()).into_owned())
        })
    }

    /// Returns the words that a person may type for `animal`.
    pub(super) fn names(self, animal: Animal) -> Vec<String> {
        let (_, typed) = self.attributes(animal).find(|&(id, _)| id == "typed").unwrap_or_default();
        typed.split(' ').map(str::to_owned).chain([self.message(&animal.to_string(), None)]).collect()
    }
}

/// Returns the ids of the messages in `text`, a Fluent file. A line that starts with a letter begins a message, and its
/// first word is the id.
pub(super) fn names_in(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| line.starts_with(char::is_alphabetic)).filter_map(|line| line.split(' ').next())
}
