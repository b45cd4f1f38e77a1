//! Draws the pieces as SVG. Each picture shows an animal on a tile in its owner's colour, with a dot for each direction
//! in which the animal can step.

use crate::rules::{Animal, Color, Piece, Square};

/// Returns an SVG document of `piece`, facing up.
pub(crate) fn tile(piece: Piece) -> String {
    picture(piece, "")
}

/// Returns the file name and the contents of each piece picture for XBoard's option `-pieceImageDirectory`. Each file
/// is named after the XBoard piece that stands in for the animal. For example, `WhiteBishop.svg` shows the first
/// player's chick.
pub(crate) fn xboard_pieces() -> impl Iterator<Item = (String, String)> {
    let stand_in = |animal| match animal {
        Animal::Chick => "Bishop",
        Animal::Elephant => "Advisor",
        Animal::Giraffe => "Gold",
        Animal::Lion => "Commoner",
        Animal::Hen => "CrownedBishop",
    };
    Animal::ALL.into_iter().flat_map(move |animal| {
        [(Color::First, "White", ""), (Color::Second, "Black", "rotate(180 50 50)")].map(|(color, side, turned)| {
            (format!("{side}{}.svg", stand_in(animal)), picture(Piece::new(color, animal), turned))
        })
    })
}

fn picture(piece: Piece, transform: &str) -> String {
    let size = r#"viewBox="0 0 100 100" width="100" height="100""#;
    let shapes = shapes(piece, false);
    format!("<svg xmlns=\"http://www.w3.org/2000/svg\" {size}><g transform=\"{transform}\">\n{shapes}</g></svg>\n")
}

/// Returns the SVG elements of `piece`, facing up in a square of 100 units. A tile that `is_dark` differs from the
/// other player's tiles even when it is printed in grey.
pub(super) fn shapes(piece: Piece, is_dark: bool) -> String {
    let (light, dark, edge) = match piece.color {
        Color::First => ("#fff3cf", "#8fbf83", "#2f7d3b"),
        Color::Second => ("#d9ecff", "#8ab0e0", "#2b5fb0"),
    };
    let face = if is_dark { dark } else { light };
    let drawing = match piece.animal {
        Animal::Lion => include_str!("../../web/animals/lion.svg"),
        Animal::Giraffe => include_str!("../../web/animals/giraffe.svg"),
        Animal::Elephant => include_str!("../../web/animals/elephant.svg"),
        Animal::Chick => include_str!("../../web/animals/chick.svg"),
        Animal::Hen => include_str!("../../web/animals/hen.svg"),
    };
    // The top edge of the tile is pointed, so that players can tell whose piece it is without relying on colour.
    format!(
        r#"<path d="M3 16Q3 8 11 7L46 2Q50 1.5 54 2L89 7Q97 8 97 16V91Q97 98 90 98H10Q3 98 3 91Z" fill="{edge}"/>
<path d="M5.5 16Q5.5 10 11 9.5L46 4.5Q50 4 54 4.5L89 9.5Q94.5 10 94.5 16V87Q94.5 92 89 92H11Q5.5 92 5.5 87Z" fill="{face}"/>
{drawing}<g fill="crimson">{}</g>"#,
        dots(piece.animal)
    )
}

/// Returns an SVG circle for each direction in which `animal` can step.
fn dots(animal: Animal) -> String {
    /// The points of a 3 by 3 grid on the tile, row by row. The animal stands on the middle point, and each other point
    /// is the place for one direction's dot.
    const GRID: [(u8, u8); 9] =
        [(14, 17), (50, 11), (86, 17), (12, 50), (50, 50), (88, 50), (14, 84), (50, 86), (86, 84)];
    let steps = Piece::new(Color::First, animal).steps(Square::from_index(GRID.len() / 2));
    steps.map(|to| GRID[to.index()]).map(|(x, y)| format!(r#"<circle cx="{x}" cy="{y}" r="4.2"/>"#)).collect()
}
