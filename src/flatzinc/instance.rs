//! A loaded FlatZinc file.

use std::collections::HashMap;
use std::io::{BufReader, Read};
use std::str::FromStr;
use std::sync::Arc;

use super::annotated::Annotated;
use super::output::Template;
use super::post::build;
use super::program::{Id, Program, Value};
use super::unbounded::{CutOff, infer_bounds};
use super::{Error, read};
use crate::{Branch, Freedom, Model, Restarts, Search, Solution, Solver, Var, WarmStart};

/// The share of the searched variables that a free search keeps in its first neighbourhood.
const USUALLY_KEPT: f64 = 0.8;

/// A FlatZinc file as an ordinary [`Model`], with its names, its goal and its search annotations.
///
/// Aliases, `bool2int` and `y = x + c` have become views. A variable marked `var_is_introduced`
/// may be gone, unless the output, the objective or a search annotation names it. Each constraint
/// is named after its line. The [module](super) has an example.
#[derive(Clone, Debug)]
pub struct Instance {
    model: Model,
    variables: HashMap<Box<str>, Var>,
    arrays: HashMap<Box<str>, Vec<Var>>,
    goal: Goal,
    branches: Vec<Annotated>,
    searched: Vec<Var>,
    /// By turn: those before each of the branches, and those after the last.
    hints: Vec<Vec<(Var, i32)>>,
    /// The variables of `relax_and_reconstruct`, and the share of them to keep.
    neighbourhoods: Option<(Vec<Var>, f64)>,
    restarts: Option<Restarts>,
    pub(super) template: Template,
    pub(super) warnings: Vec<String>,
    pub(super) cut_off: Option<Arc<CutOff>>,
}

/// What the `solve` item asks for. FlatZinc has no fourth goal, so the enum is exhaustive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Any solution.
    Satisfy,
    /// A solution in which this variable is least.
    Minimize(Var),
    /// A solution in which this variable is greatest.
    Maximize(Var),
}

impl Instance {
    /// Reads a file, in time and memory that are linear in its length. For text, use [`str::parse`].
    ///
    /// # Errors
    /// If reading fails, or the file is not FlatZinc, or it needs floats, set variables, values
    /// beyond 32 bits or another solver's predicates.
    pub fn read(input: impl Read) -> Result<Self, Error> {
        let mut program = read::read(BufReader::with_capacity(1 << 16, input))?;
        let cut_off = infer_bounds(&mut program)?;
        let (model, vars) = build(&mut program);
        Ok(Self::assemble(model, program, |id| vars[id], cut_off))
    }

    fn assemble(model: Model, program: Program, var: impl Fn(Id) -> Option<Var>, cut_off: Option<CutOff>) -> Self {
        let visible = |id: Id| var(id).expect("a visible variable is kept");
        let (mut variables, mut arrays) = (HashMap::new(), HashMap::new());
        for (name, value) in program.symbols {
            match value {
                Value::Var(id) => variables.extend(var(id).map(|var| (name, var))),
                Value::Vars(ids) => {
                    let vars: Option<Vec<Var>> = ids.iter().map(|&id| var(id)).collect();
                    arrays.extend(vars.map(|vars| (name, vars)));
                }
                _ => {}
            }
        }
        let goal = match program.objective {
            None => Goal::Satisfy,
            Some((id, false)) => Goal::Minimize(visible(id)),
            Some((id, true)) => Goal::Maximize(visible(id)),
        };
        let branches = program.phases.iter().map(|phase| {
            let branch = Branch::on(phase.ids.iter().map(|&id| visible(id)));
            Annotated::new((phase.value)((phase.variable)(branch)), phase.tries_every_value)
        });
        let (branches, template) = (branches.collect(), Template::new(&program.outputs, visible));
        let searched = program.phases.iter().flat_map(|phase| phase.ids.iter().map(|&id| visible(id))).collect();
        let mut hints = vec![Vec::new(); program.phases.len() + 1];
        program.hints.iter().for_each(|hint| hints[hint.turn].push((visible(hint.id), hint.value)));
        let neighbourhoods = program
            .neighbourhoods
            .map(|(ids, percent)| (ids.iter().map(|&id| visible(id)).collect(), percent as f64 / 100.0));
        let Program { restarts, warnings, .. } = program;
        let cut_off = cut_off.map(Arc::new);
        Self {
            model,
            variables,
            arrays,
            goal,
            branches,
            searched,
            hints,
            neighbourhoods,
            restarts,
            template,
            warnings,
            cut_off,
        }
    }

    /// The variables and the constraints. Clone it to add your own.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// What the file asks for.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// The variable that was declared with this name.
    pub fn variable(&self, name: &str) -> Option<Var> {
        self.variables.get(name).copied()
    }

    /// The array of variables that was declared with this name, row by row.
    pub fn array(&self, name: &str) -> Option<&[Var]> {
        self.arrays.get(name).map(Vec::as_slice)
    }

    /// Every named variable, in the model's order.
    pub fn variables(&self) -> Vec<(&str, Var)> {
        let mut variables: Vec<_> = self.variables.iter().map(|(name, &var)| (&**name, var)).collect();
        variables.sort_unstable_by_key(|&(name, var)| (var, name));
        variables
    }

    /// The variables that a solution shows, for [`Search::distinct_on`].
    pub fn outputs(&self) -> Vec<Var> {
        self.template.vars().collect()
    }

    /// The variables that the search annotations name, in their order, for a brancher of your own to take over.
    pub fn search_variables(&self) -> &[Var] {
        &self.searched
    }

    /// The default search, which takes turns with the file's search annotations.
    pub(super) fn free_search<'a>(&self, solver: &'a mut Solver) -> Search<'a> {
        let search = self.following_annotations(solver).warm_start(self.hints[1..].concat()).freedom(Freedom::Full);
        if self.neighbourhoods.is_none() && !self.searched.is_empty() {
            search.neighbourhoods(&self.searched, USUALLY_KEPT)
        } else {
            search
        }
    }

    /// Begins a search with the order of decisions, the restarts and the neighbourhoods that the file's annotations ask
    /// for. It may learn, unless the solver's options say otherwise.
    ///
    /// The solver must have been made from [`model`](Self::model), or from a clone of it.
    pub fn annotated_search<'a>(&self, solver: &'a mut Solver) -> Search<'a> {
        self.restarts.into_iter().fold(self.following_annotations(solver).freedom(Freedom::Learning), Search::restarts)
    }

    fn following_annotations<'a>(&self, solver: &'a mut Solver) -> Search<'a> {
        let mut search = solver.search().warm_start(self.hints[0].iter().copied());
        for (branch, hints) in self.branches.iter().zip(&self.hints[1..]) {
            search = search.branch(branch.clone());
            if !hints.is_empty() {
                search = search.branch(WarmStart::new(hints.iter().copied()));
            }
        }
        self.neighbourhoods.iter().fold(search, |search, (vars, kept)| search.neighbourhoods(vars, *kept))
    }

    /// A solution in FlatZinc's output format, a line for each output variable or array.
    pub fn format(&self, solution: &Solution) -> String {
        let mut text = String::new();
        self.template.fill(solution, &mut text);
        text
    }

    /// Where the model or its search departs from the file: annotations that are ignored, and a
    /// `var int` whose values beyond 32 bits are left out. With such a variable, a complete search
    /// of the model proves nothing of the file; [`Runner`](super::Runner) checks whether it does.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.warnings.iter().chain(self.cut_off.iter().map(|cut_off| &cut_off.warning)).map(String::as_str)
    }
}

impl FromStr for Instance {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text.as_bytes())
    }
}
