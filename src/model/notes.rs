//! What a model carries for those who build on it. None of it bears on the solutions.

use std::any::Any;
use std::fmt::Display;
use std::sync::Arc;

use super::Model;
use crate::engine::Var;

impl Model {
    /// Names a variable, and perhaps its values from 0 up, for explanations. A later name replaces an earlier one.
    ///
    /// ```
    /// let mut model = dwindle::Model::new();
    /// let lamp = model.bool();
    /// model.name_var(lamp, "the lamp", &["off", "on"]);
    /// assert_eq!((model.var_name(lamp), model.value_name(lamp, 1)), (Some("the lamp"), Some("on")));
    /// ```
    pub fn name_var(&mut self, var: Var, name: impl Display, values: &[&str]) {
        let values = values.iter().map(|&value| value.into()).collect();
        Arc::make_mut(&mut self.notes).names.insert(var, (name.to_string(), values));
    }

    /// The name given with [`name_var`](Self::name_var). A view does not have the name of what it views.
    pub fn var_name(&self, var: Var) -> Option<&str> {
        Some(&self.notes.names.get(&var)?.0)
    }

    /// What [`name_var`](Self::name_var) called one of a variable's values.
    pub fn value_name(&self, var: Var, value: i32) -> Option<&str> {
        self.notes.names.get(&var)?.1.get(usize::try_from(value).ok()?).map(String::as_str)
    }

    /// Keeps a value with the model, such as some of its variables, for code that is handed only the model.
    ///
    /// ```
    /// struct Slack(dwindle::Var);
    ///
    /// let mut model = dwindle::Model::new();
    /// let slack = model.var(0..=9);
    /// model.stash(Slack(slack));
    /// assert_eq!(model.stashed::<Slack>().map(|stashed| stashed.0), Some(slack));
    /// ```
    pub fn stash<T: Any + Send + Sync>(&mut self, value: T) {
        Arc::make_mut(&mut self.notes).stash.push(Arc::new(value));
    }

    /// The latest value of this type that was [stashed](Self::stash).
    pub fn stashed<T: Any + Send + Sync>(&self) -> Option<Arc<T>> {
        self.notes.stash.iter().rev().find_map(|value| Arc::clone(value).downcast().ok())
    }
}
