//! Tells the code which Python it is built for, so that `cfg(Py_GIL_DISABLED)` means a free-threaded one.

fn main() {
    pyo3_build_config::use_pyo3_cfgs();
}
