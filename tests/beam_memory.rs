//! Beams wider than their memory, and beams that are saved and taken up again.

use edgewise::{
    formats::open_puzzle,
    puzzle::Analysis,
    search::{Attempt, Kernel, RestartSeries, Scope, SeriesSpec},
};

fn scope(puzzle: &str) -> Scope {
    Scope::whole(&open_puzzle(puzzle).unwrap().puzzle).unwrap()
}

/// Time is a count of slices.
fn finish(series: &mut RestartSeries, mut until: impl FnMut(&RestartSeries) -> bool) {
    let mut clock = 0.0;
    while !series.is_finished() && !until(series) {
        series.advance(clock);
        clock += 1.0;
    }
}

#[test]
fn a_series_stays_under_its_memory_cap() {
    let cases = [
        ("five", 32),
        ("starter", 60),
        ("generated-32-64-1", 32),
        ("generated-32-9-1", 48),
        ("generated-16-3-1", 32),
    ];
    for (puzzle, megabytes) in cases {
        let (scope, memory) = (scope(puzzle), megabytes * 1_000_000);
        let used = allocation_counter::measure(|| {
            finish(
                &mut RestartSeries::new(&scope, SeriesSpec { seed: 1, index: 0, seconds: 1500.0, memory })
                    .unwrap(),
                |_| false,
            );
        });
        assert!(used.bytes_max <= memory, "{puzzle} took {} bytes", used.bytes_max);
    }
}

#[test]
fn a_beam_wider_than_its_layers_is_stronger_than_one_as_wide() {
    let five = scope("five");
    let total = |width: u64| -> usize {
        let score = |seed| {
            let attempt: Attempt = format!("beam:{seed}:{width}/1000").parse().unwrap();
            let mut run = attempt.start(&five, Kernel::Simd, u64::MAX).unwrap();
            run.run(u64::MAX);
            Analysis::new(&run.board().unwrap(), five.puzzle()).score
        };
        (0..20).map(score).sum()
    };
    assert!(total(4000) >= total(1000) + 10);
}

#[test]
fn a_wide_beam_keeps_about_as_many_states_as_a_narrow_one_for_its_width() {
    let states_per_width = |width: u64| {
        let attempt: Attempt = format!("beam:1:{width}").parse().unwrap();
        let mut run = attempt.start(&scope("five"), Kernel::Simd, u64::MAX).unwrap();
        run.run(u64::MAX);
        run.states() / width
    };
    let [narrow, wide] = [30_000, 1_000_000].map(states_per_width);
    assert!((125..175).contains(&wide) && narrow.abs_diff(wide) < wide / 4, "{narrow} and {wide}");
}

#[test]
fn a_saved_beam_goes_on_to_the_board_that_its_attempt_names() {
    for puzzle in ["five", "generated-18-24-1"] {
        let (scope, spec) =
            (scope(puzzle), SeriesSpec { seed: 2, index: 0, seconds: 400.0, memory: 64_000_000 });
        let (mut first, mut saved) = (RestartSeries::new(&scope, spec).unwrap(), Vec::new());
        finish(&mut first, |series| {
            series.states() > 1_000_000 && series.layer().is_some_and(|layer| layer.cells > 150)
        });
        first.save(&mut saved).unwrap();

        let mut second = RestartSeries::new(&scope, SeriesSpec { seed: 3, seconds: 90.0, ..spec }).unwrap();
        second.resume(&mut saved.as_slice()).unwrap();
        assert_eq!(second.layer(), first.layer());
        finish(&mut second, |series| series.best().is_some());
        let found = second.best().unwrap();
        assert!(found.attempt.to_string().starts_with(&format!("beam:{}:", first.layer().unwrap().seed)));
        let mut unbroken = found.attempt.start(&scope, Kernel::Simd, spec.memory).unwrap();
        unbroken.run(u64::MAX);
        assert_eq!(unbroken.board().as_ref(), Some(&found.board));

        for place in
            (0..40).map(|step| step * 7919 % saved.len()).chain((1..20).map(|step| saved.len() * step / 20))
        {
            let (mut damaged, mut series) =
                (saved.clone(), RestartSeries::new(&scope, SeriesSpec { seconds: 0.0, ..spec }).unwrap());
            damaged[place] ^= 0xa5;
            let refusal = series.resume(&mut damaged.as_slice()).unwrap_err().to_string();
            assert!(refusal.contains("damaged") && series.layer().is_none(), "{place}: {refusal}");
        }
    }
}

/// Version 1 has no checksum.
#[test]
fn a_changed_byte_in_a_released_checkpoint_is_refused_or_still_ends_in_a_legal_board() {
    let (five, saved) = (scope("five"), include_bytes!("released/hunts/checkpoint/beam-1.checkpoint"));
    let mut outcomes = [0, 0];
    for place in (1..60).map(|step| saved.len() * step / 60) {
        let mut series =
            RestartSeries::new(&five, SeriesSpec { seed: 1, index: 0, seconds: 0.0, memory: 1 << 31 })
                .unwrap();
        let mut damaged = saved.to_vec();
        damaged[place] ^= 0xa5;
        let is_taken_up = series.resume(&mut damaged.as_slice()).is_ok();
        outcomes[usize::from(is_taken_up)] += 1;
        if is_taken_up {
            finish(&mut series, |_| false);
            assert!(Analysis::new(&series.best().unwrap().board, five.puzzle()).is_legal());
        }
    }
    assert!(outcomes[0] > 0 && outcomes[1] > 0, "{outcomes:?}");
}

#[test]
fn a_wide_beam_takes_under_twenty_bytes_for_each_unit_of_width() {
    let peak = |width: u64| {
        let run = || {
            let attempt: Attempt = format!("beam:1:{width}").parse().unwrap();
            attempt.start(&scope("starter"), Kernel::Simd, u64::MAX).unwrap().run(u64::MAX);
        };
        allocation_counter::measure(run).bytes_max
    };
    let (narrow, wide) = (peak(100_000), peak(1_100_000));
    assert!(wide - narrow < 20_000_000, "{narrow} and {wide} bytes");
}
