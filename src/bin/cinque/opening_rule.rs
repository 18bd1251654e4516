//! The options that choose an opening rule.

use cinque::{OpeningRule, Rule};

#[derive(clap::Args)]
pub struct OpeningRuleFlag {
    /// Open by taraguchi-10, soosyrv-8, yamaguchi or rif, which bring the rule renju, or by swap,
    /// swap2, pro or long-pro
    #[arg(long, value_name = "NAME")]
    opening_rule: Option<OpeningRule>,
    /// The same as --opening-rule swap2
    #[arg(long, conflicts_with = "opening_rule")]
    swap2: bool,
}

impl OpeningRuleFlag {
    pub fn get(&self) -> Option<OpeningRule> {
        self.opening_rule.or(self.swap2.then_some(OpeningRule::Swap2))
    }

    /// The rule of the game that was `named`, or else the one that goes with the opening rule.
    pub fn rule(&self, named: Option<Rule>) -> Option<Rule> {
        named.or(self.get().and_then(OpeningRule::usual_rule))
    }
}
