//! Golly's arrays of cells and its rectangles, and the other values that cross into Lua.

use std::rc::Rc;

use mlua::{FromLua, IntoLua, Lua, LuaString, Table, Value};

use super::{
    fault::{Fault, Result, refuse},
    watch::Watch,
};
use crate::engine::{Area, Rect, Slate};

/// `x, y` for each cell, or with states `x, y, state`, and then a 0 if that makes the length odd.
#[derive(Default)]
pub(super) struct Cells {
    /// With no padding.
    numbers: Vec<i64>,
    pub has_states: bool,
}

impl Cells {
    pub fn new(has_states: bool) -> Self {
        Self { numbers: Vec::new(), has_states }
    }

    fn stride(&self) -> usize {
        2 + usize::from(self.has_states)
    }

    pub fn len(&self) -> usize {
        self.numbers.len() / self.stride()
    }

    #[inline]
    pub fn push(&mut self, [x, y]: [i64; 2], state: i64) {
        self.numbers.extend([x, y]);
        self.numbers.extend(self.has_states.then_some(state));
    }

    pub fn iter(&self) -> impl Iterator<Item = ([i64; 2], i64)> {
        let cells = self.numbers.chunks_exact(self.stride());
        cells.map(|cell| ([cell[0], cell[1]], cell.get(2).copied().unwrap_or(1)))
    }

    pub fn joined(mut self, other: &Self) -> Self {
        if self.has_states == other.has_states {
            self.numbers.extend_from_slice(&other.numbers);
            return self;
        }
        let mut joined = Self::new(true);
        self.iter().chain(other.iter()).for_each(|(cell, state)| joined.push(cell, state));
        joined
    }

    pub fn transformed(mut self, transform: Transform) -> Result<Self> {
        let stride = self.stride();
        for cell in self.numbers.chunks_exact_mut(stride) {
            [cell[0], cell[1]] = transform.apply([cell[0], cell[1]])?;
        }
        Ok(self)
    }

    /// The cells of an area, in reading order.
    pub fn of_area(slate: &mut Slate, area: Area, watch: &Watch) -> Result<Self> {
        let mut cells = Self::new(slate.rule().states() > 2);
        let admit = |count| watch.admit(u128::try_from(count).unwrap_or(u128::MAX));
        slate.list(area, admit, |cell, state| {
            cells.push(cell, state.into());
            Ok(())
        })?;
        Ok(cells)
    }

    pub fn of_all(slate: &mut Slate, watch: &Watch) -> Result<Self> {
        let Some(bounds) = slate.bounds()? else { return Ok(Self::default()) };
        Self::of_area(slate, area_of(&bounds)?, watch)
    }
}

pub(super) fn area_of(rect: &Rect) -> Result<Area> {
    Area::within_reach(rect).ok_or_else(too_far)
}

fn too_far() -> Fault {
    Fault::new(format!("a cell is beyond the limit of 2^{} from the origin", Slate::REACH.ilog2()))
}

#[inline]
pub(super) fn within_reach(cell: [i64; 2]) -> Result<[i64; 2]> {
    let is_near = cell.iter().all(|value| value.unsigned_abs() <= Slate::REACH as u64);
    if is_near { Ok(cell) } else { Err(too_far()) }
}

/// The whole numbers of a table.
pub(super) struct Numbers(pub Vec<i64>);

impl FromLua for Numbers {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Self> {
        let table = Table::from_lua(value, lua)?;
        // Reading stops at the first hole, and a table with holes may claim any length.
        let mut numbers = Vec::with_capacity(table.raw_len().min(1 << 20));
        let read = table.for_each_value(|number| {
            numbers.push(number);
            Ok(())
        });
        match read.is_ok() && numbers.len() == table.raw_len() {
            true => Ok(Self(numbers)),
            false => Err(mlua::Error::runtime(format!(
                "must hold only whole numbers, and its item {} is not one",
                numbers.len() + 1
            ))),
        }
    }
}

impl FromLua for Cells {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Self> {
        let Numbers(numbers) = Numbers::from_lua(value, lua)?;
        let mut cells = Self { has_states: numbers.len() % 2 == 1, numbers };
        cells.numbers.truncate(cells.len() * cells.stride());
        Ok(cells)
    }
}

impl IntoLua for Cells {
    fn into_lua(mut self, lua: &Lua) -> mlua::Result<Value> {
        let watch = lua.app_data_ref::<Rc<Watch>>().map(|watch| Rc::clone(&watch));
        let watch = watch.ok_or(mlua::Error::CallbackDestructed)?;
        watch.admit(self.len() as u128).map_err(Fault::into_lua)?;
        if self.has_states && self.len() > 0 && self.numbers.len().is_multiple_of(2) {
            self.numbers.push(0);
        }
        // Under a limit each item is stored in a protected call, which takes four times as long.
        lua.set_memory_limit(0)?;
        let table = lua.create_sequence_from(self.numbers);
        watch.limit(lua);
        table.map(Value::Table)
    }
}

/// `{x, y, width, height}`, or `{}` for none.
pub(super) struct Rectangle(pub Option<Area>);

impl Rectangle {
    /// Golly refuses a larger one, which keeps scripts from trying to list it.
    pub fn within_a_billion(rect: Option<&Rect>, what: &str) -> Result<Self> {
        const LIMIT: Area = Area { min: [-1_000_000_000; 2], end: [1_000_000_001; 2] };
        let Some(rect) = rect else { return Ok(Self(None)) };
        match Area::within_reach(rect).filter(|area| LIMIT.contains(area)) {
            None => refuse(format!("{what} reaches more than a billion cells from the origin")),
            area => Ok(Self(area)),
        }
    }

    pub fn required(self) -> Result<Area> {
        self.0.ok_or_else(|| Fault::new("the rectangle is empty"))
    }
}

impl FromLua for Rectangle {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Self> {
        let [x, y, width, height] = match Numbers::from_lua(value, lua)?.0[..] {
            [] => return Ok(Self(None)),
            [x, y, width, height] if width > 0 && height > 0 => [x, y, width, height],
            [_, _, _, _] => {
                return Err(mlua::Error::runtime("must have a width and a height above 0"));
            }
            _ => return Err(mlua::Error::runtime("must be {x, y, width, height}, or {}")),
        };
        let area = Area { min: [x, y], end: [x.saturating_add(width), y.saturating_add(height)] };
        match within_reach(area.min).and(within_reach(area.end)) {
            Ok(_) => Ok(Self(Some(area))),
            Err(_) => Err(mlua::Error::runtime("reaches beyond the limit of 2^60 from the origin")),
        }
    }
}

impl IntoLua for Rectangle {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        let numbers = |Area { min: [x, y], end }| vec![x, y, end[0] - x, end[1] - y];
        Cells { numbers: self.0.map(numbers).unwrap_or_default(), has_states: false }.into_lua(lua)
    }
}

/// `x0, y0, axx, axy, ayx, ayy`.
#[derive(Clone, Copy)]
pub(super) struct Transform([i64; 6]);

pub(super) type Whole = Option<i64>;

impl Transform {
    pub fn new([x, y, xx, xy, yx, yy]: [Whole; 6]) -> Self {
        let [x, y, xy, yx] = [x, y, xy, yx].map(|value| value.unwrap_or(0));
        Self([x, y, xx.unwrap_or(1), xy, yx, yy.unwrap_or(1)])
    }

    #[inline]
    pub fn apply(self, cell: [i64; 2]) -> Result<[i64; 2]> {
        let ([x, y], [x0, y0, xx, xy, yx, yy]) = (within_reach(cell)?, self.0);
        let sum = |start: i64, a: i64, b: i64| {
            let [start, a, b, x, y] = [start, a, b, x, y].map(i128::from);
            i64::try_from(start + a * x + b * y).unwrap_or(i64::MAX)
        };
        within_reach([sum(x0, xx, xy), sum(y0, yx, yy)])
    }
}

/// A string, or a number as one. Bytes that are not UTF-8 become replacement characters.
pub(super) struct Text(pub String);

impl FromLua for Text {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Self> {
        Ok(Self(LuaString::from_lua(value, lua)?.to_string_lossy()))
    }
}

pub(super) fn text_or(text: Option<Text>, default: &str) -> String {
    text.map_or_else(|| default.into(), |Text(text)| text)
}
