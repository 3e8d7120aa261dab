//! Golly's grid suffixes: what follows the colon in `B3/S23:T256,172`.
//!
//! A letter gives the shape. A side may be 0 for endless, and may be followed by `*` for a twist
//! and by `+n` or `-n` for a shift.

use super::text::quoted;
use crate::{
    error::{Error, Result},
    grid::{Edges, Sides, Size},
};

/// The width with what it says of the top and bottom, or the height and the left and right.
#[derive(Clone, Copy, Default)]
struct Side {
    length: u64,
    is_twisted: bool,
    shift: i64,
}

impl Side {
    fn parse(text: &str) -> Result<Self, String> {
        let not_numbers =
            |_| format!("its width and height must be numbers up to {}", Size::MAX_SIDE);
        let (length, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let (length, is_twisted) =
            length.strip_suffix('*').map_or((length, false), |rest| (rest, true));
        Ok(Self {
            length: length.parse().map_err(not_numbers)?,
            is_twisted,
            shift: if shift.is_empty() { 0 } else { shift.parse().map_err(not_numbers)? },
        })
    }

    /// The shift, less whole laps.
    fn shift(self) -> i32 {
        self.shift.checked_rem(self.length as i64).unwrap_or(0) as i32
    }
}

/// The grid, or `None` for the open plane.
pub(super) fn parse(suffix: &str) -> Result<Option<(Size, Edges)>> {
    let compact: String = suffix.split_whitespace().collect();
    grid(&compact)
        .map_err(|why| Error::World(format!("cannot use the grid {}: {why}", quoted(suffix))))
}

fn grid(suffix: &str) -> Result<Option<(Size, Edges)>, String> {
    let shape = suffix.chars().next().unwrap_or(' ').to_ascii_uppercase();
    if !"TPKCS".contains(shape) {
        return Err("it must start with T (torus), P (plane), K (Klein bottle), \
            C (cross-surface) or S (sphere)"
            .into());
    }
    let (width, height) = match suffix[1..].trim_end_matches(',').split_once([',', 'x']) {
        Some((width, height)) => (Side::parse(width)?, Side::parse(height)?),
        None => {
            let width = Side::parse(suffix[1..].trim_end_matches(','))?;
            (width, Side { length: width.length, ..Side::default() })
        }
    };
    let length =
        |side: Side, endless: u32| if side.length == 0 { endless.into() } else { side.length };
    let size =
        Size::checked(length(width, Size::DEFAULT.width()), length(height, Size::DEFAULT.height()));
    let size = size.map_err(|why| why.to_string())?;
    let edges = edges(shape, width, height)?.on(size).map_err(|why| why.to_string())?;
    Ok(edges.named_grid(size))
}

fn edges(shape: char, width: Side, height: Side) -> Result<Edges, &'static str> {
    let sides_if = |of_width| if of_width { Sides::TopAndBottom } else { Sides::LeftAndRight };
    let is_endless = width.length == 0 || height.length == 0;
    let is_shifted = width.shift != 0 || height.shift != 0;
    // A Klein bottle that does not say which sides are twisted has the left and right.
    let (twisted, straight) = if width.is_twisted { (width, height) } else { (height, width) };
    match shape {
        'K' | 'C' | 'S' if is_endless => Err("only a torus or a plane can have an endless side"),
        'K' if straight.is_twisted => Err("a Klein bottle has one twist; C has both"),
        'K' if straight.shift != 0 => {
            Err("only the twisted sides of a Klein bottle can be shifted")
        }
        'K' => {
            Ok(Edges::Klein { twisted: sides_if(width.is_twisted), shifted: twisted.shift() != 0 })
        }
        _ if twisted.is_twisted => Err("only a Klein bottle has a twist"),
        'P' | 'C' | 'S' if is_shifted => Err("only a torus or a Klein bottle can be shifted"),
        'C' => Ok(Edges::CrossSurface),
        'S' => Ok(Edges::Sphere),
        _ if is_endless && is_shifted => Err("an endless tube cannot be shifted"),
        _ if width.length == 0 && height.length == 0 => Ok(Edges::Open),
        'P' if is_endless => Ok(Edges::Strip { walls: sides_if(width.length == 0) }),
        'P' => Ok(Edges::Dead),
        _ if is_endless => Ok(Edges::Tube { joined: sides_if(width.length == 0) }),
        _ => match (width.shift(), height.shift()) {
            (0, 0) => Ok(Edges::Wrap),
            (by, 0) => Ok(Edges::Shifted { sides: Sides::TopAndBottom, by }),
            (0, by) => Ok(Edges::Shifted { sides: Sides::LeftAndRight, by }),
            _ => Err("only one pair of sides can be shifted"),
        },
    }
}

/// With its colon, or empty for the open plane.
pub(super) fn of(size: Size, edges: Edges) -> String {
    let plain = || [String::new(), String::new()];
    let (shape, [after_width, after_height]) = match edges {
        Edges::Open => return String::new(),
        Edges::Sphere => return format!(":S{}", size.width()),
        Edges::Wrap | Edges::Tube { .. } => ('T', plain()),
        Edges::Dead | Edges::Strip { .. } => ('P', plain()),
        Edges::CrossSurface => ('C', plain()),
        Edges::Klein { twisted, shifted } => {
            ('K', twisted.across(String::new(), if shifted { "*+1" } else { "*" }.into()))
        }
        Edges::Shifted { sides, by } => ('T', sides.across(String::new(), format!("{by:+}"))),
    };
    let [width, height] = edges.sides(size).map(|side| side.unwrap_or(0));
    format!(":{shape}{width}{after_width},{height}{after_height}")
}

/// Splits what is typed as a rule into the rule, and the size and edges that its suffix gives. A
/// file's path may have a colon too.
pub(crate) fn split_off_grid(text: &str) -> Result<(&str, Option<Size>, Option<Edges>)> {
    match text.rsplit_once(':') {
        Some((rule, suffix)) if !suffix.contains(['/', '\\', '.']) => {
            let (size, edges) = parse(suffix)?.unzip();
            Ok((rule, size, edges.or(Some(Edges::Open))))
        }
        _ => Ok((text, None, None)),
    }
}
