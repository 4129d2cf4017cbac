//! What a saved picture shows: the explorer's layers and turn, a crop, a style and a size.

use super::{Explorer, ExplorerError, Layers, Look, error::named, look::order_named};
use crate::{formats::numbers::whole_within, run::CellList, search::Block};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Style {
    #[default]
    Colour,
    Print,
}

impl Style {
    pub const ALL: [Style; 2] = [Style::Colour, Style::Print];

    pub fn name(self) -> &'static str {
        ["colour", "print"][self as usize]
    }

    pub fn title(self) -> &'static str {
        ["colour", "black and white, with a legend"][self as usize]
    }

    pub fn named(name: &str) -> Result<Style, ExplorerError> {
        named("a style", name, &Style::ALL, Style::name)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Figure {
    pub(crate) look: Look,
    /// On the unturned board.
    pub(crate) block: Option<Block>,
    pub(crate) style: Style,
    /// In pixels.
    pub(crate) width: Option<i32>,
}

impl Figure {
    /// Sets `show`, `order`, `turn`, `block`, `cells`, `style` or `size`, as a flag of `e2 convert` gives it.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), ExplorerError> {
        let value = value.trim();
        let number = |least, most, wanted| {
            let refusal = |_| ExplorerError::Attribute { name: name.into(), wanted, given: value.into() };
            whole_within(value, least, most).map_err(refusal)
        };
        match name {
            "show" => self.look.layers = Layers::named(if value == "none" { "" } else { value })?,
            _ if value.is_empty() => {}
            "order" => self.look.order = order_named(value)?,
            "turn" => self.look.turns = number(0, 3, "0, 1, 2 or 3")? as u8,
            "block" => self.block = Some(value.parse()?),
            "cells" => {
                self.block = value
                    .parse::<CellList>()
                    .map_err(|error| ExplorerError::Cells(error.to_string()))?
                    .bounding_block()
            }
            "style" => self.style = Style::named(value)?,
            "size" => self.width = Some(number(16, 8000, "a width from 16 to 8000 pixels")? as i32),
            _ => return Err(ExplorerError::Command(name.into())),
        }
        Ok(())
    }
}

impl Explorer {
    /// The picture that it saves.
    pub(crate) fn figure(&self) -> Figure {
        let block = CellList::of(self.position().size(), &self.look.region)
            .bounding_block()
            .filter(|_| self.crops_figure);
        Figure { look: self.look.clone(), block, style: self.figure_style, width: None }
    }
}
