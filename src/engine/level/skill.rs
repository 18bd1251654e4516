//! One scale of ever better habits, on which the levels are marks.

/// The habits of a player below full strength.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Habits {
    /// The share of moves that are played at a glance.
    pub glances: f64,
    /// The share of glances that overlook an open three.
    pub oversights: f64,
    /// The size of a search, for the other moves.
    pub nodes: f64,
}

/// The habits at skill 0, 1, 2 and so on. Between two of them, they blend.
const STAGES: [Habits; 10] = [
    Habits { glances: 1.0, oversights: 0.6, nodes: 50.0 },
    Habits { glances: 1.0, oversights: 0.25, nodes: 50.0 },
    Habits { glances: 0.8, oversights: 0.1, nodes: 100.0 },
    Habits { glances: 0.5, oversights: 0.04, nodes: 200.0 },
    Habits { glances: 0.25, oversights: 0.0, nodes: 400.0 },
    Habits { glances: 0.1, oversights: 0.0, nodes: 1000.0 },
    Habits { glances: 0.03, oversights: 0.0, nodes: 3000.0 },
    Habits { glances: 0.0, oversights: 0.0, nodes: 15_000.0 },
    Habits { glances: 0.0, oversights: 0.0, nodes: 80_000.0 },
    Habits { glances: 0.0, oversights: 0.0, nodes: 500_000.0 },
];

/// A place on the scale, from 0 up.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Skill(pub f64);

impl Skill {
    /// Those of levels 1 to 9, as `cinque-lab ladder` has spaced them for the built-in network.
    pub const OF_LEVELS: [f64; 9] = include!("skills.txt");
    /// Stands for full strength where no result may depend on the machine.
    #[cfg(feature = "lab")]
    pub const HIGHEST: Self = Self((STAGES.len() - 1) as f64);

    pub fn habits(self) -> Habits {
        let stage = (self.0 as usize).min(STAGES.len() - 2);
        let (from, to, share) = (STAGES[stage], STAGES[stage + 1], self.0 - stage as f64);
        Habits {
            glances: from.glances + (to.glances - from.glances) * share,
            oversights: from.oversights + (to.oversights - from.oversights) * share,
            nodes: from.nodes * (to.nodes / from.nodes).powf(share),
        }
    }
}
