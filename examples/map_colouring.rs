//! Colours the map of South America with as few colours as possible.

use std::collections::BTreeMap;

use dwindle::{Model, ModelError, Solver};

const COLOURS: [&str; 6] = ["red", "green", "blue", "yellow", "purple", "orange"];

/// Each border is listed once.
const BORDERS: [(&str, &[&str]); 13] = [
    ("Argentina", &["Bolivia", "Brazil", "Chile", "Paraguay", "Uruguay"]),
    ("Bolivia", &["Brazil", "Chile", "Paraguay", "Peru"]),
    ("Brazil", &["Colombia", "French Guiana", "Guyana", "Paraguay", "Peru", "Suriname", "Uruguay", "Venezuela"]),
    ("Chile", &["Peru"]),
    ("Colombia", &["Ecuador", "Peru", "Venezuela"]),
    ("Ecuador", &["Peru"]),
    ("French Guiana", &["Suriname"]),
    ("Guyana", &["Suriname", "Venezuela"]),
    ("Paraguay", &[]),
    ("Peru", &[]),
    ("Suriname", &[]),
    ("Uruguay", &[]),
    ("Venezuela", &[]),
];

fn main() -> Result<(), ModelError> {
    let mut model = Model::new();
    let palette = 0..COLOURS.len() as i32;
    let colour = BTreeMap::from(BORDERS.map(|(country, _)| (country, model.var(palette.clone()))));
    for (country, neighbours) in BORDERS {
        for neighbour in neighbours {
            model.require(colour[country].differs_from(colour[neighbour]));
        }
    }
    let highest = model.var(palette);
    model.max(colour.values(), highest);

    let best = Solver::new(&model)?.search().minimize(highest).last().expect("four colours suffice for any map");
    for (country, &var) in &colour {
        println!("{country:14}{}", COLOURS[best.value(var) as usize]);
    }
    println!("{} colours, and no fewer will do", best.value(highest) + 1);
    Ok(())
}
