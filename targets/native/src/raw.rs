//! Calling generated code, being called by it, and loading libraries: all that is `unsafe`.

use std::ffi::{CString, c_char, c_void};
use std::marker::PhantomData;
use std::path::Path;
use std::process::ExitStatus;
use std::{io, mem, ptr};

use cranelift_jit::JITModule;

use crate::Program;
use crate::signature::{Arguments, CType, for_each_arity};

/// A function of a [`Program`], with the tuple of its arguments and its result.
#[derive(Debug)]
pub struct Function<'a, A, R> {
    program: &'a Program,
    address: usize,
    marker: PhantomData<fn(A) -> R>,
}

impl<'a, A: Arguments, R: CType> Function<'a, A, R> {
    pub(crate) fn at(program: &'a Program, address: usize) -> Self {
        Function { program, address, marker: PhantomData }
    }

    /// Calls it, after the module's constructors if this is the first call of the program.
    ///
    /// # Safety
    /// Neither those nor this call may have undefined behaviour, such as a wild pointer.
    pub unsafe fn call(&self, arguments: A) -> R {
        self.program.start();
        // SAFETY: `Program::function` has checked the signature, and the program is alive.
        arguments.pass_to(unsafe { mem::transmute_copy(&self.address) })
    }
}

/// A closure that compiled code can call. A panic in it ends the process.
pub trait HostFunction<A, R>: Send + Sync + 'static {
    /// The address of a C function that takes a pointer to the closure and then its arguments.
    #[doc(hidden)]
    fn entry() -> usize;
}

macro_rules! host_function {
    ($($ty:ident)*) => {
        impl<T, $($ty: CType,)* R: CType> HostFunction<($($ty,)*), R> for T
        where
            T: Fn($($ty),*) -> R + Send + Sync + 'static,
        {
            fn entry() -> usize {
                #[allow(non_snake_case)]
                extern "C" fn entry<T: Fn($($ty),*) -> R, $($ty,)* R>(closure: &T, $($ty: $ty),*) -> R {
                    closure($($ty),*)
                }
                entry::<T, $($ty,)* R> as *const () as usize
            }
        }
    };
}
for_each_arity!(host_function);

/// The memory of a program.
pub(crate) struct Loaded(pub Option<JITModule>);

// SAFETY: nothing touches the module but `drop`.
unsafe impl Sync for Loaded {}

impl Drop for Loaded {
    fn drop(&mut self) {
        if let Some(module) = self.0.take() {
            // SAFETY: each `Function` borrows the program.
            unsafe { module.free_memory() };
        }
    }
}

/// Runs the constructors or the destructors of a program.
///
/// # Safety
/// As for [`Function::call`].
unsafe fn run_routine(address: Option<usize>) {
    if let Some(address) = address {
        // SAFETY: a routine takes and returns nothing.
        unsafe { mem::transmute::<usize, extern "C" fn()>(address)() };
    }
}

impl Program {
    fn start(&self) {
        // SAFETY: this is reached only where the caller has asked for the program to run.
        self.started.call_once(|| unsafe { run_routine(self.start) });
    }

    /// Runs `main`, as a C runtime would, and ends the process.
    fn become_process(&self, main: usize, arguments: &[*const c_char]) -> ! {
        type Main = extern "C" fn(i32, *const *const c_char, *const *const c_char) -> i32;
        // SAFETY: `run` has checked the signature. Whatever the program does stays in its process.
        unsafe {
            if let Some(finish) = self.finish {
                libc::atexit(mem::transmute::<usize, extern "C" fn()>(finish));
            }
            self.start();
            let count = arguments.iter().take_while(|argument| !argument.is_null()).count();
            let main = mem::transmute::<usize, Main>(main);
            libc::exit(main(count as i32, arguments.as_ptr(), arguments[count + 1..].as_ptr()))
        }
    }

    pub(crate) fn spawn(
        &self,
        main: usize,
        arguments: &[CString],
        environment: &[CString],
    ) -> io::Result<ExitStatus> {
        let list = |words: &[CString]| {
            words.iter().map(|it| it.as_ptr()).chain([ptr::null()]).collect::<Vec<_>>()
        };
        let arguments = [list(arguments), list(environment)].concat();
        in_child(&|| self.become_process(main, &arguments))
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // SAFETY: the constructors have run, so a caller has vouched for the program.
        unsafe { run_routine(self.finish.filter(|_| self.started.is_completed())) };
    }
}

#[cfg(unix)]
fn in_child(job: &dyn Fn()) -> io::Result<ExitStatus> {
    use libc::{SIGBUS, SIGINT, SIGPIPE, SIGSEGV, SIGTERM, SIGXFSZ};
    // SAFETY: the child runs no Rust but host functions, and the C library makes itself usable there.
    unsafe {
        // What is in the buffers would be written twice.
        libc::fflush(ptr::null_mut());
        let child = libc::fork();
        if child == 0 {
            #[cfg(target_os = "linux")]
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
            for signal in [SIGBUS, SIGINT, SIGPIPE, SIGSEGV, SIGTERM, SIGXFSZ] {
                libc::signal(signal, libc::SIG_DFL);
            }
            job();
        }
        let mut status = 0;
        while child < 0 || libc::waitpid(child, &raw mut status, 0) < 0 {
            let error = io::Error::last_os_error();
            if child < 0 || error.kind() != io::ErrorKind::Interrupted {
                return Err(error);
            }
        }
        Ok(std::os::unix::process::ExitStatusExt::from_raw(status))
    }
}

#[cfg(not(unix))]
fn in_child(job: &dyn Fn()) -> io::Result<ExitStatus> {
    job();
    unreachable!("xrcf bug: the program has not ended the process")
}

/// A shared library.
#[derive(Debug)]
pub(crate) struct Library(libloading::Library);

impl Library {
    pub fn open(path: &Path) -> Result<Self, libloading::Error> {
        // SAFETY: to name a library is to trust it, as it is to link with it.
        unsafe { libloading::Library::new(path) }.map(Library)
    }

    /// The C library and its mathematical functions.
    pub fn of_c() -> Vec<Self> {
        #[cfg(unix)]
        let (own, other) = (Some(libloading::os::unix::Library::this().into()), "libm.so.6");
        #[cfg(not(unix))]
        let (own, other) = (None, "msvcrt.dll");
        own.map(Library).into_iter().chain(Self::open(other.as_ref()).ok()).collect()
    }

    pub fn address(&self, name: &str) -> Option<usize> {
        // SAFETY: only the address is read.
        let symbol = unsafe { self.0.get::<*const c_void>(name.as_bytes()) };
        symbol.ok().map(|symbol| *symbol as usize).filter(|address| *address != 0)
    }
}

/// glibc has this only in its static part.
pub(crate) fn address_of_atexit() -> usize {
    libc::atexit as *const () as usize
}
