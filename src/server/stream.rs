//! Sends a response while it is being written, so that memory does not follow its length.
//!
//! A response keeps its evaluation alive, which is far larger than its own bytes once those are compressed. So for a
//! slow client the rest is written at once, and waits compressed.

use std::{
    io::{self, BufWriter, Read, Write},
    sync::Arc,
    time::{Duration, Instant},
};

use axum::{
    body::Body,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
};
use bytes::Bytes;
use flate2::{
    Compression,
    read::{DeflateDecoder, DeflateEncoder},
};
use futures_util::{
    StreamExt,
    stream::{iter, poll_fn},
};
use tokio::{
    runtime::Handle,
    sync::{OwnedSemaphorePermit, Semaphore, mpsc, oneshot},
    time::timeout,
};

/// A larger one would be given back to the system, and asked for again, each time.
const CHUNK_BYTES: usize = 64 << 10;
const WAIT_FOR_SEAT: Duration = Duration::from_secs(5);
/// How long the writer waits for a client, in all.
const PATIENCE: Duration = Duration::from_secs(2);

/// `prepare` gives what writes the body, the same bytes each time. Both run on the blocking pool.
pub async fn respond<Answer: Fn(&mut dyn Write) -> io::Result<()>>(
    seats: Arc<Semaphore>,
    request: &HeaderMap,
    prepare: impl FnOnce() -> Option<Answer> + Send + 'static,
) -> Response {
    let Ok(Ok(seat)) = timeout(WAIT_FOR_SEAT, seats.acquire_owned()).await else {
        return (StatusCode::SERVICE_UNAVAILABLE, "too many requests at once\n").into_response();
    };
    let is_plain = request.get(header::ACCEPT_ENCODING).is_none_or(|coding| coding == "identity");
    let ((count, mut counted), (sender, mut chunks)) = (oneshot::channel(), mpsc::unbounded_channel());
    // Taken until the writer has ended and the client has all or is gone, which bounds what waits.
    let seat = Arc::new(seat);
    let writers_seat = seat.clone();
    tokio::task::spawn_blocking(move || {
        let (Some(answer), mut length) = (prepare(), Length(0)) else { return };
        // Counting means writing it twice, and a compressed body ends in its own length.
        if is_plain && (answer(&mut length).is_err() || count.send(length.0).is_err()) {
            return;
        }
        let mut out = BufWriter::with_capacity(CHUNK_BYTES, Outlet::new(sender, PATIENCE));
        if answer(&mut out).and_then(|()| out.flush()).is_ok() {
            out.get_mut().sender = None;
        }
        drop(writers_seat);
    });
    // The head goes out with the first chunk, which is often the last.
    let Some(Ok(first)) = chunks.recv().await.map(Chunk::open) else {
        return (StatusCode::INTERNAL_SERVER_ERROR, "cannot render\n").into_response();
    };
    let rest = poll_fn(move |context| {
        let _ = &seat;
        chunks.poll_recv(context)
    });
    let body = Body::from_stream(iter([Ok(first)]).chain(rest.map(Chunk::open)));
    let length = counted.try_recv().ok().map(|length| [(header::CONTENT_LENGTH, length)]);
    (length, body).into_response()
}

struct Length(usize);

impl Write for Length {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 += bytes.len();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

enum Chunk {
    /// With the turn that the writer gets back once this is taken.
    Plain(Bytes, OwnedSemaphorePermit),
    Compressed(Box<[u8]>),
    Failure,
}

impl Chunk {
    fn open(self) -> io::Result<Bytes> {
        match self {
            Self::Plain(bytes, _turn) => Ok(bytes),
            Self::Compressed(bytes) => Ok(read_all(DeflateDecoder::new(&*bytes))?.into()),
            Self::Failure => Err(io::Error::other("cannot render")),
        }
    }
}

fn read_all(mut reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Blocks while the client is behind, until its patience ends. Taking the sender out ends the body in good order.
struct Outlet {
    sender: Option<mpsc::UnboundedSender<Chunk>>,
    turn: Arc<Semaphore>,
    patience: Duration,
}

impl Outlet {
    fn new(sender: mpsc::UnboundedSender<Chunk>, patience: Duration) -> Self {
        Self { sender: Some(sender), turn: Semaphore::new(1).into(), patience }
    }

    fn wait_for_turn(&mut self) -> Option<OwnedSemaphorePermit> {
        let (began, patience) = (Instant::now(), Some(self.patience).filter(|left| !left.is_zero())?);
        let turn = Handle::current().block_on(async { timeout(patience, self.turn.clone().acquire_owned()).await });
        self.patience = patience.saturating_sub(began.elapsed());
        turn.ok()?.ok()
    }
}

impl Write for Outlet {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let chunk = match self.wait_for_turn() {
            Some(turn) => Chunk::Plain(Bytes::copy_from_slice(bytes), turn),
            None => Chunk::Compressed(read_all(DeflateEncoder::new(bytes, Compression::new(2)))?.into()),
        };
        let sender = self.sender.as_ref().ok_or(io::ErrorKind::BrokenPipe)?;
        sender.send(chunk).map_err(|_| io::ErrorKind::BrokenPipe)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// After an error or a panic, half a scrape must not pass for a whole one.
impl Drop for Outlet {
    fn drop(&mut self) {
        if let Some(sender) = self.sender.take() {
            _ = sender.send(Chunk::Failure);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_client_that_does_not_read_holds_up_no_writer_and_later_gets_all() {
        let (sender, mut chunks) = mpsc::unbounded_channel();
        let line = |number| format!("series{{number=\"{number}\"}} 1\n").repeat(1000).into_bytes();
        let write = move || {
            let mut outlet = Outlet::new(sender, Duration::from_millis(1));
            (0..50).for_each(|number| outlet.write_all(&line(number)).unwrap());
            outlet.sender = None;
        };
        tokio::task::spawn_blocking(write).await.unwrap();
        let waiting: Vec<_> = std::iter::from_fn(|| chunks.try_recv().ok()).collect();
        assert!(waiting[1..].iter().all(|chunk| matches!(chunk, Chunk::Compressed(bytes) if bytes.len() < 1000)));
        assert!(waiting.into_iter().map(|chunk| chunk.open().unwrap()).eq((0..50).map(line)));
    }
}
