//! The explorer's view of a board: layers, turn, zoom and selection. It is in the address, but not in undo.

use super::{ExplorerError, error::named};
use crate::{
    puzzle::{Cell, Colour, OrderKind},
    run::OrderChoice,
};

/// Something that can be shown on the board or left off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layer {
    Breaks,
    Pins,
    Labels,
    PieceNumbers,
    ColourNumbers,
    TouchingTwo,
    PayingTwo,
}

impl Layer {
    const ALL: [Layer; 7] = [
        Layer::Breaks,
        Layer::Pins,
        Layer::Labels,
        Layer::PieceNumbers,
        Layer::ColourNumbers,
        Layer::TouchingTwo,
        Layer::PayingTwo,
    ];

    pub fn name(self) -> &'static str {
        ["breaks", "pins", "labels", "piece-numbers", "colour-numbers", "touching-two", "paying-two"]
            [self as usize]
    }

    pub fn named(name: &str) -> Result<Layer, ExplorerError> {
        named("a layer", name, &Layer::ALL, Layer::name)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layers([bool; Layer::ALL.len()]);

impl Layers {
    fn of(shown: &[Layer]) -> Layers {
        Layers(Layer::ALL.map(|layer| shown.contains(&layer)))
    }

    /// From names parted by spaces or commas.
    pub fn named(names: &str) -> Result<Layers, ExplorerError> {
        let names = names.split(|letter: char| letter == ',' || letter.is_ascii_whitespace());
        let shown = names.filter(|name| !name.is_empty()).map(Layer::named);
        Ok(Layers::of(&shown.collect::<Result<Vec<_>, _>>()?))
    }

    pub fn names(self) -> String {
        Layer::ALL.into_iter().filter(|&layer| self.has(layer)).map(Layer::name).collect::<Vec<_>>().join(" ")
    }

    pub fn has(self, layer: Layer) -> bool {
        self.0[layer as usize]
    }

    pub fn toggle(&mut self, layer: Layer) {
        self.0[layer as usize] ^= true;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Panel {
    See,
    Edit,
    Pieces,
    Search,
    Compare,
    Explain,
}

impl Panel {
    pub const ALL: [Panel; 6] =
        [Panel::See, Panel::Edit, Panel::Pieces, Panel::Search, Panel::Compare, Panel::Explain];

    pub fn name(self) -> &'static str {
        ["see", "edit", "pieces", "search", "compare", "explain"][self as usize]
    }

    pub fn title(self) -> &'static str {
        ["See", "Edit", "Pieces", "Solver", "Compare", "Explain"][self as usize]
    }

    pub fn named(name: &str) -> Result<Panel, ExplorerError> {
        named("a panel", name, &Panel::ALL, Panel::name)
    }
}

/// Which cells stand out when two boards are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Emphasis {
    Different,
    Shared,
    All,
}

impl Emphasis {
    pub const ALL: [Emphasis; 3] = [Emphasis::Different, Emphasis::Shared, Emphasis::All];

    pub fn name(self) -> &'static str {
        ["different", "shared", "all"][self as usize]
    }

    pub fn title(self) -> &'static str {
        ["cells that differ", "shared cells", "all cells"][self as usize]
    }

    pub fn named(name: &str) -> Result<Emphasis, ExplorerError> {
        named("an emphasis", name, &Emphasis::ALL, Emphasis::name)
    }
}

pub(super) fn order_named(name: &str) -> Result<OrderChoice, ExplorerError> {
    let drawn = name.parse().ok().filter(|_| !name.trim().is_empty());
    drawn.map_or_else(
        || named("a fill order", name, &OrderKind::ALL, OrderKind::name).map(OrderChoice::from),
        Ok,
    )
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Look {
    pub layers: Layers,
    /// The order in which cells pay for breaks.
    pub order: OrderChoice,
    /// Clockwise quarter turns of the whole board.
    pub turns: u8,
    /// In percent of the size that just fits.
    pub zoom: usize,
    pub panel: Panel,
    pub chosen: Option<Cell>,
    /// In reading order.
    pub region: Vec<Cell>,
    pub picked: Option<Colour>,
    pub emphasis: Emphasis,
    /// Whether the tray also shows pieces that do not fit the chosen cell.
    pub whole_tray: bool,
    /// The text of each of [`Look::STEERING_KEYS`]. The searches read and check it.
    pub steering: [String; 5],
}

impl Look {
    pub const MIN_ZOOM: usize = 100;
    pub const MAX_ZOOM: usize = 800;
    pub const STEERING_KEYS: [&str; 5] = ["goal", "fill-order", "forbid", "breaks-from", "use-early"];

    pub(super) fn set_zoom(&mut self, percent: usize) {
        self.zoom = percent.clamp(Look::MIN_ZOOM, Look::MAX_ZOOM);
    }
}

/// An address leaves out whatever is as here, so these values belong to its version 1.
impl Default for Look {
    fn default() -> Look {
        Look {
            layers: Layers::of(&[Layer::Breaks, Layer::Pins, Layer::Labels]),
            order: OrderKind::RowMajor.into(),
            turns: 0,
            zoom: Look::MIN_ZOOM,
            panel: Panel::See,
            chosen: None,
            region: Vec::new(),
            picked: None,
            emphasis: Emphasis::Different,
            whole_tray: false,
            steering: Default::default(),
        }
    }
}
