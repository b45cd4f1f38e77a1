//! The SVG markup that all pictures share.

pub(super) const INK: &str = "#33230f";

/// A point in a picture. `y` grows downwards.
pub(super) type Point = (f32, f32);

/// Returns an SVG document with a white background. `label` is its name for screen readers.
pub(super) fn document((width, height): Point, label: &str, content: &str) -> String {
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}" role="img" font-family="sans-serif" fill="{INK}">
<title>{}</title><rect width="{width}" height="{height}" fill="#fff"/>
{content}</svg>
"##,
        escaped(label)
    )
}

/// Returns `text` as character data for XML and HTML. A space replaces each character that XML forbids.
pub(super) fn escaped(text: &str) -> String {
    let is_forbidden = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace(is_forbidden, " ")
}

/// The style of one line of text.
#[derive(Clone, Copy)]
pub(super) struct Text {
    pub(super) size: f32,
    /// Which part of the text is at the given point: `start`, `middle` or `end`.
    pub(super) anchor: &'static str,
    /// The font is made smaller if the text would be wider than this.
    pub(super) max_width: f32,
}

impl Text {
    pub(super) const fn centred(size: f32, max_width: f32) -> Self {
        Self { size, anchor: "middle", max_width }
    }

    /// Returns an element that shows `text`. Its vertical centre is at `y`.
    pub(super) fn at(self, (x, y): Point, text: &str) -> String {
        // The reader's font is unknown, so the width is an estimate. Characters beyond Latin scripts count as square.
        let ems: f32 = text.chars().map(|c| if c < '\u{2000}' { 0.62 } else { 1.0 }).sum();
        let size = self.size.min(self.max_width / ems);
        let baseline = y + 0.35 * size;
        let anchor = self.anchor;
        format!(
            r#"<text x="{x}" y="{baseline:.1}" font-size="{size:.1}" text-anchor="{anchor}">{}</text>"#,
            escaped(text)
        )
    }
}

/// Returns an arrow with a white outline. An arrow that is not `solid` is hollow.
pub(super) fn arrow(from: Point, to: Point, is_solid: bool) -> String {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let length = dx.hypot(dy);
    let (cos, sin, neck) = (dx / length, dy / length, length - 26.0);
    let path = format!(
        r#"d="M0 -6H{neck:.0}V-16L{length:.0} 0L{neck:.0} 16V6H0z" transform="matrix({cos:.3} {sin:.3} {:.3} {cos:.3} {:.0} {:.0})" stroke-linejoin="round""#,
        -sin, from.0, from.1
    );
    let fill = if is_solid { INK } else { "#fff" };
    format!(
        r##"<path {path} stroke="#fff" stroke-width="8"/><path {path} fill="{fill}" stroke="{INK}" stroke-width="3"/>"##
    )
}

/// Returns a white disc with `text` in it.
pub(super) fn badge(centre: Point, radius: f32, text: &str) -> String {
    let (x, y) = centre;
    let label = Text::centred(1.5 * radius, 1.6 * radius).at(centre, text);
    format!(r##"<circle cx="{x}" cy="{y}" r="{radius}" fill="#fff" stroke="{INK}" stroke-width="2.5"/>{label}"##)
}
