//! What the horizontal axis of a plot measures: numbers, days, or texts that stand at equal steps.

use num_traits::ToPrimitive;

use super::input::{self, Datum, MAX_VALUES};
use crate::diagnostic::Refusal;
use crate::facts::phrase::{Notation, Phrase};
use crate::figures::chart::axis::{Axis, Extent};
use crate::figures::chart::calendar;
use crate::maths::number::exact::{Rational, whole};
use crate::subjects::arguments::{Argument, Arguments};

/// A place on the axis, and how it is said.
#[derive(Clone)]
pub enum Abscissa<'a> {
    Number(Datum<'a>),
    Text(Rational, Phrase),
}

impl Abscissa<'_> {
    pub fn value(&self) -> &Rational {
        match self {
            Abscissa::Number(datum) => datum.value(),
            Abscissa::Text(place, _) => place,
        }
    }

    pub fn phrase(&self) -> Phrase {
        match self {
            Abscissa::Number(datum) => datum.phrase(),
            Abscissa::Text(_, name) => name.clone(),
        }
    }

    pub fn plain(&self) -> String {
        match self {
            Abscissa::Number(datum) => datum.plain(),
            Abscissa::Text(_, name) => input::cell(name, ""),
        }
    }
}

pub enum Across {
    Numbers,
    Days,
    /// Each text as it is written, and as it is shown.
    Texts(Vec<(String, Phrase)>),
}

impl Across {
    /// The first `x` of a plot or of its series decides.
    pub fn of(plot: &Arguments) -> Result<Across, Refusal> {
        let groups = plot
            .list("series")?
            .iter()
            .filter_map(|item| if let Argument::Group(own) = item { Some(own) } else { None });
        let Some(holder) = [plot].into_iter().chain(groups).find(|holder| holder.get("x").is_some()) else {
            return Ok(Across::Numbers);
        };
        let items = input::items(holder, "x", MAX_VALUES)?;
        let mut filled = items.iter().filter(|item| !matches!(item, Argument::Nothing));
        // A text such as «12 %» among numbers is a slip, and so is a whole column of them.
        let is_text = |item: &Argument| matches!(item, Argument::Text(text) if !text.for_machine().contains(['%', '€']));
        if !filled.clone().all(is_text) || filled.clone().next().is_none() {
            return Ok(Across::Numbers);
        } else if plot.flag("log_x")? {
            return Err(Refusal::argument("`log_x` needs numbers in `x`"));
        } else if filled.all(|item| item.spelling().is_ok_and(|text| calendar::days_of(&text).is_some())) {
            return Ok(Across::Days);
        }
        let named = |item: &Argument| Ok((item.spelling().unwrap_or_default(), input::label(plot, item)?));
        Ok(Across::Texts(items.iter().map(named).collect::<Result<_, Refusal>>()?))
    }

    /// `index` is its place in its list, which tells apart the texts that come twice. `name` gives its name, for a fault.
    pub fn place<'a>(
        &self,
        item: &'a Argument,
        index: usize,
        name: impl Fn() -> String,
    ) -> Result<Abscissa<'a>, Refusal> {
        let missing = |what: &str| {
            Refusal::argument(format!("`{}` is «{}», {what}", name(), item.spelling().unwrap_or_default()))
        };
        match self {
            Across::Numbers => Ok(Abscissa::Number(Datum::of(item, &name)?)),
            Across::Days => {
                let text = item.spelling()?;
                let day = calendar::days_of(&text).ok_or_else(|| missing("and the others are dates"))?;
                Ok(Abscissa::Text(day, Phrase::label(Notation::Index, text)))
            }
            Across::Texts(texts) => {
                let text = item.spelling()?;
                let is_at = |at: &usize| texts.get(*at).is_some_and(|known| known.0 == text);
                let at = [index].into_iter().chain(0..texts.len()).find(is_at);
                let at = at.ok_or_else(|| missing("which is not among the texts of the first `x`"))?;
                Ok(Abscissa::Text(whole(at), texts[at].1.clone()))
            }
        }
    }

    /// The places of a list, in which `None` is a gap.
    pub fn places<'a>(&self, holder: &'a Arguments) -> Result<Vec<Option<Abscissa<'a>>>, Refusal> {
        let place = |(index, item): (usize, &'a Argument)| match item {
            Argument::Nothing => Ok(None),
            _ => self.place(item, index, || format!("x[{index}]")).map(Some),
        };
        input::items(holder, "x", MAX_VALUES)?.iter().enumerate().map(place).collect()
    }

    pub fn axis(&self, extent: &Extent, intervals: u32) -> Axis {
        let mut axis = Axis::new(extent, intervals, false);
        let day = |value: &Rational| value.to_i64().unwrap_or_default();
        let ticks = match self {
            Across::Numbers => return axis,
            Across::Days => calendar::ticks(day(&extent.low.ceil()), day(&extent.high.floor()), intervals),
            Across::Texts(texts) => {
                let stride = texts.len().div_ceil(if intervals > 9 { 12 } else { intervals as usize });
                let all =
                    texts.iter().enumerate().step_by(stride).map(|(at, (_, name))| (whole(at), name.clone()));
                all.filter(|(place, _)| (&extent.low..=&extent.high).contains(&place)).collect()
            }
        };
        (axis.ticks, axis.factor, axis.is_numeric) = (ticks, None, false);
        axis
    }
}
