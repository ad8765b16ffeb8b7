//! Names a mistake by experiment.
//!
//! A wrong answer is modelled as the plain solver with one or two [`Bug`]s. A model is believed
//! only when it predicts every answer seen, a dozen wrong ones among them, and the program has
//! sided with it against each model of another mistake. What no model can predict, such as a
//! crash, is left to each puzzle's own experiments.

use fastrand::Rng;

use super::{Bug, Cases, Modelled, Seen};
use crate::judge::Judge;
use crate::{Ending, Error, Finding, Mistake, Progress, Trial, Verdict};

/// Probes that every wrong program gets, to thin out the models.
const FIRST_PROBES: usize = 24;
/// The wrong outputs that a model must predict exactly.
const WRONG_OUTPUTS: usize = 12;
/// How many probes may be made, without being run, in search of those that tell two models apart.
const MAX_DRAWS: usize = 20_000;

/// A puzzle whose mistakes can be named.
pub(crate) trait Diagnosable: Cases + Modelled {
    /// Looks for the mistakes that no bug models.
    fn experiment(_harness: &mut Harness<Self>) -> Result<Option<Finding>, Error> {
        Ok(None)
    }
}

/// The program, and all that it has been seen to do.
pub(crate) struct Harness<'a, 'b, P> {
    pub judge: &'a mut Judge<'b>,
    pub rng: Rng,
    /// The first failure.
    pub failure: Seen<P>,
    /// Every trial so far, the failure included.
    pub seen: Vec<Seen<P>>,
    /// What experiments noticed, for when no mistake is named.
    pub hints: Vec<String>,
}

type Model<P> = Vec<<P as Modelled>::Bug>;

impl<'a, 'b, P: Diagnosable> Harness<'a, 'b, P> {
    /// `seen` ends with the `failure`.
    pub fn new(judge: &'a mut Judge<'b>, seed: u64, seen: Vec<Trial>, failure: Trial) -> Self {
        let with_case = |trial: Trial| Seen { case: P::from_text(&trial.test.input), trial };
        let (seen, failure) = (seen.into_iter().map(with_case).collect(), with_case(failure));
        Self { judge, rng: Rng::with_seed(!seed), failure, seen, hints: Vec::new() }
    }

    /// The mistakes that account for the failure; none if there is doubt.
    pub fn diagnose(&mut self) -> Result<Vec<Finding>, Error> {
        self.judge.workers.progress = Progress::Diagnosing;
        if self.failure.trial.run.ending == Ending::Flooded {
            return Ok(Vec::new());
        }
        if self.failure.trial.verdict == Verdict::WrongAnswer {
            self.observe_fresh(FIRST_PROBES, P::probe)?;
            for models in [single_bugs::<P>(), pairs_of_bugs::<P>()] {
                if let Some(model) = self.single_out(models)? {
                    return Ok(model.iter().map(Bug::finding).collect());
                }
            }
        }
        Ok(P::experiment(self)?.into_iter().collect())
    }

    /// Whether the program is right on all of `cases`.
    pub fn passes(&mut self, cases: Vec<P>) -> Result<bool, Error> {
        Ok(!self.record(cases, &Trial::failed)?.iter().any(|seen| seen.trial.failed()))
    }

    /// Whether the program is right on `count` new cases.
    pub fn passes_fresh(&mut self, count: usize, make: fn(&mut Rng) -> P) -> Result<bool, Error> {
        let cases = (0..count).map(|_| make(&mut self.rng)).collect();
        self.passes(cases)
    }

    /// Runs `cases`, but no more after one that runs out of time or memory.
    pub fn observe(&mut self, cases: Vec<P>) -> Result<&[Seen<P>], Error> {
        self.record(cases, &|trial| trial.verdict.is_exhaustion())
    }

    /// Observes `count` new cases.
    pub fn observe_fresh(
        &mut self,
        count: usize,
        make: fn(&mut Rng) -> P,
    ) -> Result<&[Seen<P>], Error> {
        let cases = (0..count).map(|_| make(&mut self.rng)).collect();
        self.observe(cases)
    }

    fn record(
        &mut self,
        cases: Vec<P>,
        is_last: &(dyn Fn(&Trial) -> bool + Sync),
    ) -> Result<&[Seen<P>], Error> {
        let trials = self.judge.run_until(cases.len(), &|at| cases[at].test(), is_last)?;
        let known = self.seen.len();
        self.seen.extend(cases.into_iter().zip(trials).map(|(case, trial)| Seen { case, trial }));
        Ok(&self.seen[known..])
    }

    /// The first of `models` that the program follows, if all that it follows share their mistakes.
    fn single_out(&mut self, mut models: Vec<Model<P>>) -> Result<Option<Model<P>>, Error> {
        let mut checked = 0;
        loop {
            // The latest cases are probes: quick to predict, and hard to match by chance.
            for seen in self.seen[checked..].iter().rev() {
                let answers = seen.trial.answers();
                models.retain(|model| {
                    seen.case.predict(model).is_none_or(|predicted| Some(predicted) == answers)
                });
                self.judge.workers.report()?;
            }
            checked = self.seen.len();
            let Some(favourite) = models.first() else { return Ok(None) };
            let failures = self.seen.iter().filter(|seen| seen.trial.failed());
            let predicted = failures.filter(|seen| seen.case.predict(favourite).is_some()).count();
            let named = mistakes(favourite);
            let rival = models.iter().find(|model| mistakes(model) != named);
            let probes = match rival {
                _ if predicted < WRONG_OUTPUTS => {
                    self.dividing([favourite, &[]], WRONG_OUTPUTS - predicted)?
                }
                Some(rival) => self.dividing([favourite, rival], 2)?,
                None => return Ok(Some(models.swap_remove(0))),
            };
            if self.observe(probes)?.is_empty() {
                return Ok(None);
            }
        }
    }

    /// Up to `count` probes on which two models predict different outputs.
    fn dividing(&mut self, [one, other]: [&[P::Bug]; 2], count: usize) -> Result<Vec<P>, Error> {
        let mut probes = Vec::new();
        for _ in 0..MAX_DRAWS {
            let probe = P::probe(&mut self.rng);
            if probe.divides(one, other) {
                probes.push(probe);
            }
            if probes.len() == count {
                break;
            }
            self.judge.workers.report()?;
        }
        Ok(probes)
    }
}

fn mistakes(model: &[impl Bug]) -> Vec<Mistake> {
    model.iter().map(|bug| bug.finding().mistake).collect()
}

fn single_bugs<P: Modelled>() -> Vec<Model<P>> {
    P::Bug::common().into_iter().chain(P::Bug::rare()).map(|bug| vec![bug]).collect()
}

fn pairs_of_bugs<P: Modelled>() -> Vec<Model<P>> {
    let bugs = P::Bug::common();
    let mut pairs = Vec::new();
    for (index, first) in bugs.iter().enumerate() {
        let mistake = first.finding().mistake;
        let others = bugs[index..].iter().filter(|second| second.finding().mistake != mistake);
        pairs.extend(others.map(|second| vec![first.clone(), second.clone()]));
    }
    pairs
}
