//! Scales and their ticks.

use crate::formats::numbers::{figure, power_of_ten};

pub struct Axis {
    /// What is measured, with its unit.
    pub(super) label: String,
    scale: Scale,
    always_shown: Vec<f64>,
}

enum Scale {
    Linear,
    /// Linear, with ticks on whole numbers only.
    Whole,
    Log,
    /// The data are logarithms already.
    Exponents,
    /// The data are places in this list.
    Names(Vec<String>),
}

impl Axis {
    fn new(label: &str, scale: Scale) -> Axis {
        Axis { label: label.into(), scale, always_shown: Vec::new() }
    }

    pub fn linear(label: &str) -> Axis {
        Axis::new(label, Scale::Linear)
    }

    pub fn whole(label: &str) -> Axis {
        Axis::new(label, Scale::Whole)
    }

    /// Values under one are drawn at one.
    pub fn log(label: &str) -> Axis {
        Axis::new(label, Scale::Log)
    }

    /// A log scale for numbers that are given by their logarithms to base 10.
    pub fn exponents(label: &str) -> Axis {
        Axis::new(label, Scale::Exponents)
    }

    /// The first name is at 0, the next at 1, and so on.
    pub fn names(label: &str, names: Vec<String>) -> Axis {
        Axis::new(label, Scale::Names(names))
    }

    /// Reaches this value, whatever the data.
    pub fn including(mut self, value: f64) -> Axis {
        self.always_shown.push(value);
        self
    }

    pub(super) fn name_count(&self) -> usize {
        if let Scale::Names(names) = &self.scale { names.len() } else { 0 }
    }

    /// Spans the data between two pixels, with ticks about `gap` pixels apart or more.
    pub(super) fn ruler(&self, data: &[f64], pixels: (f64, f64), gap: f64) -> Ruler {
        let is_log = matches!(self.scale, Scale::Log);
        if let Scale::Names(names) = &self.scale {
            let ticks = (0..).map(f64::from).zip(names.iter().cloned()).collect();
            return Ruler { span: (-0.5, names.len() as f64 - 0.5), pixels, is_log, has_names: true, ticks };
        }
        let scaled = || data.iter().chain(&self.always_shown).map(|&value| scaled(value, is_log));
        let least = scaled().reduce(f64::min).unwrap_or(0.0);
        let most = scaled().reduce(f64::max).filter(|&most| most > least).unwrap_or(least + 1.0);
        let finest = (most - least) / ((pixels.1 - pixels.0).abs() / gap).max(2.0);
        let step = round_step(if matches!(self.scale, Scale::Linear) { finest } else { finest.max(1.0) });
        // The slack keeps a rounding error from adding a tick.
        let (first, last) = (libm::floor(least / step + 1e-9), libm::ceil(most / step - 1e-9));
        let label = |at: f64| match self.scale {
            Scale::Log | Scale::Exponents if (-2.0..3.0).contains(&at) => figure(libm::exp10(at)),
            Scale::Log | Scale::Exponents => power_of_ten(at as i32),
            _ => abridged(at),
        };
        let ticks =
            (first as i64..=last as i64).map(|tick| tick as f64 * step).map(|at| (at, label(at))).collect();
        Ruler { span: (first * step, last.max(first + 1.0) * step), pixels, is_log, has_names: false, ticks }
    }
}

fn scaled(value: f64, is_log: bool) -> f64 {
    if is_log { libm::log10(value.max(1.0)) } else { value }
}

/// 1, 2 or 5 times a power of ten.
fn round_step(least: f64) -> f64 {
    let power = libm::exp10(libm::floor(libm::log10(least)));
    power * [1.0, 2.0, 5.0].into_iter().find(|factor| factor * power >= least).unwrap_or(10.0)
}

fn abridged(value: f64) -> String {
    match [(1e9, 1e9, "G"), (1e6, 1e6, "M"), (1e4, 1e3, "k")]
        .into_iter()
        .find(|&(from, ..)| value.abs() >= from)
    {
        Some((_, unit, prefix)) => figure(value / unit) + prefix,
        None => figure(value),
    }
}

/// An axis laid over pixels.
pub(super) struct Ruler {
    span: (f64, f64),
    pixels: (f64, f64),
    is_log: bool,
    has_names: bool,
    ticks: Vec<(f64, String)>,
}

impl Ruler {
    pub fn pixel(&self, value: f64) -> f64 {
        self.pixel_of_scaled(scaled(value, self.is_log))
    }

    fn pixel_of_scaled(&self, scaled: f64) -> f64 {
        let share = (scaled - self.span.0) / (self.span.1 - self.span.0);
        self.pixels.0 + share * (self.pixels.1 - self.pixels.0)
    }

    pub fn start(&self) -> f64 {
        self.pixels.0
    }

    pub fn ticks(&self) -> impl Iterator<Item = (f64, &str)> {
        self.ticks.iter().map(|(at, label)| (self.pixel_of_scaled(*at), label.as_str()))
    }

    pub fn has_names(&self) -> bool {
        self.has_names
    }

    pub fn longest_label(&self) -> usize {
        self.ticks.iter().map(|(_, label)| label.chars().count()).max().unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(axis: Axis, data: &[f64]) -> String {
        axis.ruler(data, (0.0, 400.0), 80.0).ticks().map(|(_, label)| label).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn ticks_are_round_and_span_the_data() {
        assert_eq!(labels(Axis::linear(""), &[0.0, 0.9]), "0 0.2 0.4 0.6 0.8 1");
        assert_eq!(labels(Axis::whole(""), &[459.0, 460.0]), "459 460");
        assert_eq!(labels(Axis::whole("").including(0.0), &[2.4e6]), "0 500k 1M 1.5M 2M 2.5M");
        assert_eq!(labels(Axis::log(""), &[30.0, 2e4]), "10 100 10³ 10⁴ 10⁵");
        assert_eq!(labels(Axis::exponents(""), &[-7.0, 661.0]), "10⁻²⁰⁰ 1 10²⁰⁰ 10⁴⁰⁰ 10⁶⁰⁰ 10⁸⁰⁰");
    }

    #[test]
    fn a_log_scale_gives_each_power_the_same_room() {
        let ruler = Axis::log("").ruler(&[1.0, 1e4], (0.0, 400.0), 80.0);
        assert_eq!([10.0, 1000.0].map(|value| ruler.pixel(value).round()), [100.0, 300.0]);
    }
}
