// What Rust's wraps call. Each instrumented file includes it in a module that defines FOLDER.
// It must compile in every edition, and under `no_std`.
extern crate std;
use self::std::any::type_name;
use self::std::borrow::Cow;
use self::std::boxed::Box;
use self::std::cell::RefCell;
use self::std::io::Write;
use self::std::string::String;
use self::std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use self::std::vec::Vec;

const UNREAD: usize = !0;
static ACTIVE: AtomicUsize = AtomicUsize::new(UNREAD);
std::thread_local!(static REPORTED: RefCell<Vec<u8>> = RefCell::new(Vec::new()));

fn read(name: &str) -> String {
    std::fs::read_to_string(std::format!("{}/{}", FOLDER, name)).unwrap_or_default()
}

fn active() -> usize {
    if ACTIVE.load(Relaxed) == UNREAD {
        ACTIVE.store(read("breakage").trim().parse().unwrap_or(0), Relaxed);
    }
    ACTIVE.load(Relaxed)
}

/// The marker is the test program, how much it has printed, and the thread, which libtest names after the test.
fn report(id: usize, changed: bool) {
    let bit = if changed { 1 } else { 2 };
    let is_first = REPORTED.try_with(|reported| {
        let mut reported = reported.borrow_mut();
        if reported.len() <= id {
            reported.resize(id + 1, 0);
        }
        let before = reported[id];
        reported[id] |= bit;
        before & bit == 0
    });
    if is_first == Ok(false) {
        return;
    }
    let printed = std::fs::metadata(std::format!("{}/printed", FOLDER)).map(|file| file.len()).unwrap_or(0);
    let thread = is_first.ok().map(|_| std::thread::current());
    let name = thread.as_ref().and_then(|thread| thread.name()).unwrap_or("");
    let hit = std::format!("{}{}\t{} {} {}\n", if changed { "" } else { "-" }, id, read("program"), printed, name);
    if let Ok(mut hits) = std::fs::OpenOptions::new().append(true).open(std::format!("{}/hits", FOLDER)) {
        let _ = hits.write_all(hit.as_bytes());
    }
}

fn breaks(id: usize) -> bool {
    let active = active();
    if active == 0 {
        report(id, true);
    }
    active == id
}

pub fn on(id: usize) -> bool {
    breaks(id) && {
        report(id, true);
        true
    }
}

/// It asks nothing of the type, so it compiles even where that is inferred later.
pub fn value<T>(id: usize, mut value: T) -> T {
    if breaks(id) {
        report(id, make_wrong(&mut value));
    }
    value
}

/// The caller's `|it| it.wrong()` finds the method for an Option or a Result, or else the one of `Other`.
pub fn probed<T>(id: usize, value: T, wrong: fn(&mut Probe<T>) -> bool) -> T {
    let mut probe = Probe(Other(value));
    if breaks(id) {
        report(id, wrong(&mut probe));
    }
    (probe.0).0
}

pub struct Probe<T>(Other<T>);
pub struct Other<T>(T);

impl<T> std::ops::Deref for Probe<T> {
    type Target = Other<T>;
    fn deref(&self) -> &Other<T> {
        &self.0
    }
}

impl<T> std::ops::DerefMut for Probe<T> {
    fn deref_mut(&mut self) -> &mut Other<T> {
        &mut self.0
    }
}

impl<T> Other<T> {
    pub fn wrong(&mut self) -> bool {
        make_wrong(&mut self.0)
    }
}

impl<T> Probe<Option<T>> {
    pub fn wrong(&mut self) -> bool {
        let option = &mut (self.0).0;
        option.take().is_some() || {
            *option = empty();
            option.is_some()
        }
    }
}

impl<T, E> Probe<std::result::Result<T, E>> {
    pub fn wrong(&mut self) -> bool {
        let result = &mut (self.0).0;
        match *result {
            Ok(ref mut value) => make_wrong(value),
            Err(_) => empty().map(|value| *result = Ok(value)).is_some(),
        }
    }
}

impl<A, B> Probe<(A, B)> {
    pub fn wrong(&mut self) -> bool {
        let pair = &mut (self.0).0;
        make_wrong(&mut pair.0) | make_wrong(&mut pair.1)
    }
}

fn make_wrong<T>(value: &mut T) -> bool {
    unsafe { change(type_name::<T>(), value as *mut T as *mut u8) }
}

fn empty<T>() -> Option<T> {
    let mut place = std::mem::MaybeUninit::<T>::zeroed();
    unsafe { if fill(type_name::<T>(), place.as_mut_ptr() as *mut u8) { Some(place.assume_init()) } else { None } }
}

/// Types go by name, since `TypeId` refuses any that borrows.
unsafe fn change(name: &str, place: *mut u8) -> bool {
    macro_rules! each {
        ($($kind:ty),+ => |$old:ident| $new:expr) => {$(
            if name == type_name::<$kind>() {
                let $old = (place as *mut $kind).read();
                (place as *mut $kind).write($new);
                return true;
            }
        )+};
    }
    each!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize => |old| old.wrapping_add(1));
    each!(f32, f64 => |old| if old + 1.0 > old { old + 1.0 } else { 0.0 });
    each!(bool => |old| !old);
    each!(char => |old| if old == '~' { '!' } else { '~' });
    each!(String => |old| std::format!("~{}", old));
    each!(&str => |old| Box::leak(std::format!("~{}", old).into_boxed_str()));
    each!(Cow<str> => |old| Cow::Owned(std::format!("~{}", old)));
    each!(std::path::PathBuf => |old| old.join("~"));
    each!(std::time::Duration => |old| old.checked_add(std::time::Duration::from_secs(1)).unwrap_or_default());
    each!(std::cmp::Ordering => |old| if old as i8 == 0 { std::cmp::Ordering::Less } else { old.reverse() });
    // A list loses its last item. Where its length is kept does not depend on the items' type.
    if name.starts_with("alloc::vec::Vec<") {
        let list = &mut *(place as *mut Vec<u8>);
        return list.len().checked_sub(1).map(|length| list.set_len(length)).is_some();
    }
    if name.starts_with("&[") && !name.contains(';') {
        let list = &mut *(place as *mut &[u8]);
        return list.split_last().map(|(_, rest)| *list = rest).is_some();
    }
    false
}

/// Makes zeroed memory a value of that type, if it can.
unsafe fn fill(name: &str, place: *mut u8) -> bool {
    if name == type_name::<String>() {
        (place as *mut String).write(String::new());
    } else if name == type_name::<&str>() {
        (place as *mut &str).write("");
    } else {
        return "() bool char f32 f64 u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize".split(' ').any(|each| each == name);
    }
    true
}
