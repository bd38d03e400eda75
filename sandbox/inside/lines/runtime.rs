// What Rust's wraps call. Each instrumented file includes it in a module that defines FOLDER.
// It must compile in every edition, and under `no_std`.
extern crate std;
use self::std::any::type_name;
use self::std::borrow::Cow;
use self::std::boxed::Box;
use self::std::cell::RefCell;
use self::std::cmp::Ordering;
use self::std::ffi::{OsStr, OsString};
use self::std::io::Write;
use self::std::num::NonZeroUsize;
use self::std::path::{Path, PathBuf};
use self::std::string::String;
use self::std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use self::std::time::Duration;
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

/// The caller's `|it| it.wrong()` finds the method of the outermost of these layers that has one for the type.
pub fn probed<T>(id: usize, value: T, wrong: fn(&mut Probe<T>) -> bool) -> T {
    let mut probe = Probe(Comparable(Iterable(Other(value))));
    if breaks(id) {
        report(id, wrong(&mut probe));
    }
    (((probe.0).0).0).0
}

macro_rules! layers {
    ($($outer:ident($inner:ident)),+) => {$(
        pub struct $outer<T>($inner<T>);

        impl<T> std::ops::Deref for $outer<T> {
            type Target = $inner<T>;
            fn deref(&self) -> &$inner<T> {
                &self.0
            }
        }

        impl<T> std::ops::DerefMut for $outer<T> {
            fn deref_mut(&mut self) -> &mut $inner<T> {
                &mut self.0
            }
        }
    )+};
}
layers!(Probe(Comparable), Comparable(Iterable), Iterable(Other));
pub struct Other<T>(T);

impl<T> Other<T> {
    fn held(&mut self) -> &mut T {
        &mut self.0
    }

    pub fn wrong(&mut self) -> bool {
        make_wrong(&mut self.0)
    }
}

impl<T: Iterator> Iterable<T> {
    pub fn wrong(&mut self) -> bool {
        self.held().next().is_some()
    }
}

/// Without `PartialEq`, a default might be the right value.
impl<T: Default + PartialEq> Comparable<T> {
    pub fn wrong(&mut self) -> bool {
        let value = self.held();
        make_wrong(value) || std::mem::take(value) != *value
    }
}

impl<T> Probe<Option<T>> {
    pub fn wrong(&mut self) -> bool {
        let option = self.held();
        option.take().is_some() || {
            *option = empty();
            option.is_some()
        }
    }
}

impl<T, E> Probe<std::result::Result<T, E>> {
    pub fn wrong(&mut self) -> bool {
        let result = self.held();
        match *result {
            Ok(ref mut value) => make_wrong(value),
            Err(_) => empty().map(|value| *result = Ok(value)).is_some(),
        }
    }
}

impl<A, B> Probe<(A, B)> {
    pub fn wrong(&mut self) -> bool {
        let pair = self.held();
        make_wrong(&mut pair.0) | make_wrong(&mut pair.1)
    }
}

impl<A, B, C> Probe<(A, B, C)> {
    pub fn wrong(&mut self) -> bool {
        let triple = self.held();
        make_wrong(&mut triple.0) | make_wrong(&mut triple.1) | make_wrong(&mut triple.2)
    }
}

fn make_wrong<T>(value: &mut T) -> bool {
    unsafe { change(type_name::<T>(), value as *mut T as *mut u8) }
}

fn empty<T>() -> Option<T> {
    let mut place = std::mem::MaybeUninit::<T>::zeroed();
    unsafe { if fill(type_name::<T>(), place.as_mut_ptr() as *mut u8) { Some(place.assume_init()) } else { None } }
}

/// Types go by name, since `TypeId` refuses any that borrows. A reference is pointed at a wrong copy.
unsafe fn change(name: &str, place: *mut u8) -> bool {
    let referent = name.strip_prefix("&mut ").or(name.strip_prefix("&"));
    macro_rules! each {
        ($($kind:ty),+ => |$old:ident| $new:expr) => {$(
            let is_borrowed = referent == Some(type_name::<$kind>());
            if is_borrowed || name == type_name::<$kind>() {
                let $old = if is_borrowed { *(place as *mut &$kind) } else { &*(place as *mut $kind) };
                let new: $kind = $new;
                if is_borrowed {
                    *(place as *mut *mut u8) = kept(&new as *const $kind as *const u8, std::mem::size_of::<$kind>());
                    std::mem::forget(new);
                } else {
                    *(place as *mut $kind) = new;
                }
                return true;
            }
        )+};
    }
    each!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize => |old| old.wrapping_add(1));
    each!(NonZeroUsize => |old| NonZeroUsize::new_unchecked(old.get() % !0 + 1));
    each!(f32, f64 => |old| if *old + 1.0 > *old { *old + 1.0 } else { 0.0 });
    each!(bool => |old| !*old);
    each!(char => |old| if *old == '~' { '!' } else { '~' });
    each!(String => |old| marked(old));
    each!(&str => |old| Box::leak(marked(old).into_boxed_str()));
    each!(Cow<str> => |old| Cow::Owned(marked(old)));
    each!(OsString => |old| Path::new(old).join("~").into_os_string());
    each!(&OsStr => |old| Box::leak(Path::new(old).join("~").into_boxed_path()).as_os_str());
    each!(PathBuf => |old| old.join("~"));
    each!(&Path => |old| Box::leak(old.join("~").into_boxed_path()));
    each!(Duration => |old| old.checked_add(Duration::from_secs(1)).unwrap_or_default());
    each!(Ordering => |old| if *old as i8 == 0 { Ordering::Less } else { old.reverse() });
    each!(std::ops::Range<usize> => |old| old.start..if old.end > old.start { old.end - 1 } else { old.end.wrapping_add(1) });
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

fn marked(text: &str) -> String {
    String::from("~") + text
}

/// A copy that is never freed, with the size and alignment for any type above.
unsafe fn kept(value: *const u8, size: usize) -> *mut u8 {
    let copy = Box::into_raw(Box::new([0u128; 4])) as *mut u8;
    copy.copy_from(value, size);
    copy
}

/// Makes zeroed memory a value of that type, if it can.
unsafe fn fill(name: &str, place: *mut u8) -> bool {
    if name == type_name::<String>() {
        (place as *mut String).write(String::new());
    } else if name == type_name::<&str>() {
        (place as *mut &str).write("");
    } else if name == type_name::<OsString>() {
        (place as *mut OsString).write(OsString::new());
    } else if name == type_name::<&OsStr>() {
        (place as *mut &OsStr).write(OsStr::new(""));
    } else {
        return "() bool char f32 f64 u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize".split(' ').any(|each| each == name);
    }
    true
}
