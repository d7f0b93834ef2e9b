//! A loaded FlatZinc file.

use std::collections::HashMap;
use std::io::Read;
use std::str::FromStr;
use std::sync::Arc;

use super::annotated::Annotated;
use super::output::Template;
use super::post::build;
use super::program::{Id, Program, Value};
use super::unbounded::{CutOff, infer_bounds};
use super::{Error, read};
use crate::{Branch, Freedom, Model, Search, Solution, Solver, Var, WarmStart};

/// The share of the searched variables that a free search keeps in its first neighbourhood.
const USUALLY_KEPT: f64 = 0.8;

const KEPT: &str = "a visible variable is kept";

/// A FlatZinc file as an ordinary [`Model`], with its names, its goal and its search annotations.
///
/// Aliases, `bool2int` and `y = x + c` have become views. A variable marked `var_is_introduced`
/// may be gone, unless the output, the objective or a search annotation names it. Each constraint
/// is named after its line. The [module](super) has an example.
#[derive(Clone, Debug)]
pub struct Instance {
    model: Model,
    /// What is left of the file once its constraints are in the model: names, outputs and annotations.
    pub(super) program: Arc<Program>,
    /// The model's variable for each of the program's that has not gone.
    vars: Vec<Option<Var>>,
    arrays: HashMap<Box<str>, Vec<Var>>,
    searched: Vec<Var>,
    pub(super) template: Template,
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
        let mut program = read::read(input)?;
        let cut_off = infer_bounds(&mut program)?.map(Arc::new);
        let (model, vars) = build(&mut program);

        let visible = |id: Id| vars[id].expect(KEPT);
        let template = Template::new(&program.outputs, visible);
        let searched = program.searched().map(visible).collect();
        let arrays = program.symbols.iter().filter_map(|(name, value)| match value {
            Value::Vars(ids) => Some((name.clone(), ids.iter().map(|&id| vars[id]).collect::<Option<_>>()?)),
            _ => None,
        });
        let arrays = arrays.collect();
        // Only the names of variables and the annotations are read from here on.
        program.variables = Vec::new();
        program.symbols.retain(|_, value| matches!(value, Value::Var(_)));
        Ok(Self { model, arrays, program: program.into(), vars, searched, template, cut_off })
    }

    /// The variables and the constraints. Clone it to add your own.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// What the file asks for.
    pub fn goal(&self) -> Goal {
        match self.program.objective {
            None => Goal::Satisfy,
            Some((id, false)) => Goal::Minimize(self.visible(id)),
            Some((id, true)) => Goal::Maximize(self.visible(id)),
        }
    }

    /// The variable that was declared with this name.
    pub fn variable(&self, name: &str) -> Option<Var> {
        if let Value::Var(id) = *self.program.symbols.get(name)? { self.vars[id] } else { None }
    }

    /// The array of variables that was declared with this name, row by row.
    pub fn array(&self, name: &str) -> Option<&[Var]> {
        self.arrays.get(name).map(Vec::as_slice)
    }

    /// Every named variable, in the model's order.
    pub fn variables(&self) -> Vec<(&str, Var)> {
        let names = self.program.symbols.keys();
        let mut variables: Vec<_> = names.filter_map(|name| Some((&**name, self.variable(name)?))).collect();
        variables.sort_unstable_by_key(|&(name, var)| (var, name));
        variables
    }

    /// The variables that a solution shows, for [`Search::distinct_on`].
    pub fn outputs(&self) -> Vec<Var> {
        self.program.printed().map(|id| self.visible(id)).collect()
    }

    /// The variables that the search annotations name, in their order, for a brancher of your own to take over.
    pub fn search_variables(&self) -> &[Var] {
        &self.searched
    }

    /// The default search, which takes turns with the file's search annotations.
    pub(super) fn free_search<'a>(&self, solver: &'a mut Solver) -> Search<'a> {
        let hints = self.program.phases.iter().flat_map(|phase| self.hints(&phase.hints));
        let search = self.following_annotations(solver).warm_start(hints).freedom(Freedom::Full);
        if self.program.neighbourhoods.is_none() && !self.searched.is_empty() {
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
        let search = self.following_annotations(solver).freedom(Freedom::Learning);
        match self.program.restarts {
            Some(restarts) => search.restarts(restarts),
            None => search,
        }
    }

    fn following_annotations<'a>(&self, solver: &'a mut Solver) -> Search<'a> {
        let mut search = solver.search().warm_start(self.hints(&self.program.hints));
        for phase in &self.program.phases {
            let branch = Branch::on(phase.ids.iter().map(|&id| self.visible(id)));
            search = search.branch(Annotated::new((phase.value)((phase.variable)(branch)), phase.tries_every_value));
            if !phase.hints.is_empty() {
                search = search.branch(WarmStart::new(self.hints(&phase.hints)));
            }
        }
        let Some((ids, percent)) = &self.program.neighbourhoods else { return search };
        search.neighbourhoods(ids.iter().map(|&id| self.visible(id)), *percent as f64 / 100.0)
    }

    fn visible(&self, id: Id) -> Var {
        self.vars[id].expect(KEPT)
    }

    fn hints(&self, hints: &[(Id, i32)]) -> impl Iterator<Item = (Var, i32)> {
        hints.iter().map(|&(id, value)| (self.visible(id), value))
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
        self.program.warnings.iter().chain(self.cut_off.iter().map(|cut_off| &cut_off.warning)).map(String::as_str)
    }
}

impl FromStr for Instance {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text.as_bytes())
    }
}
