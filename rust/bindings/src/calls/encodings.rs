//! Bytes as text. The crates do all the work: `chardetng` names the encoding, and `encoding_rs` decodes.

use std::borrow::Cow;
use std::io::{self, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

/// The detector takes a top-level domain as its hint, and this one favours Windows-1252.
const WESTERN_DOMAIN: &[u8] = b"fr";

/// A byte-order mark overrules the detector, and is left out of the text.
#[pyfunction]
pub fn decode(data: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(data, true);
    let (text, ..) = detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Allow).decode(data);
    text
}

/// A stream of UTF-16 with a byte-order mark, as UTF-8. The bytes of any other stream pass through.
#[pyclass(module = "pazienza._core")]
pub struct Transcoder(DecodeReaderBytes<PythonStream, Vec<u8>>);

#[pymethods]
impl Transcoder {
    #[new]
    fn new(stream: Py<PyAny>) -> Self {
        Self(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(PythonStream(stream)))
    }

    fn read(&mut self, size: usize) -> io::Result<Vec<u8>> {
        let mut data = vec![0; size];
        let length = self.0.read(&mut data)?;
        data.truncate(length);
        Ok(data)
    }
}

/// A buffered binary stream of Python's.
struct PythonStream(Py<PyAny>);

impl Read for PythonStream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // `read1` returns what a pipe holds now, where `read` would wait for the buffer to fill.
        let data: PyBackedBytes = Python::attach(|py| -> PyResult<_> {
            Ok(self.0.bind(py).call_method1("read1", (buffer.len(),))?.extract()?)
        })?;
        data.as_ref().read(buffer)
    }
}
