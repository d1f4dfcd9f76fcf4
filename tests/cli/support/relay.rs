//! A bad connection between a browser and a server, on loopback.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quality {
    Good,
    /// Requests wait until the quality changes.
    Stalled,
    /// Requests vanish, and their connections stay open.
    Dead,
    /// Requests arrive, and their connections close in place of an answer.
    LosesAnswers,
}

pub struct Relay {
    pub port: u16,
    quality: Arc<Mutex<Quality>>,
}

impl Relay {
    pub fn to(server_port: u16) -> Self {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let (port, quality) =
            (listener.local_addr().unwrap().port(), Arc::new(Mutex::new(Quality::Good)));
        let relay = Self { port, quality: quality.clone() };
        thread::spawn(move || {
            for browser in listener.incoming().map(Result::unwrap) {
                let Ok(server) = TcpStream::connect((Ipv4Addr::LOCALHOST, server_port)) else {
                    return;
                };
                let copies = [&browser, &server].map(|stream| stream.try_clone().unwrap());
                let (requests, answers) = (quality.clone(), quality.clone());
                thread::spawn(move || forward([browser, server], true, &requests));
                let [browser, server] = copies;
                thread::spawn(move || forward([server, browser], false, &answers));
            }
        });
        relay
    }

    pub fn set(&self, quality: Quality) {
        *self.quality.lock().unwrap() = quality;
    }
}

fn forward([mut from, mut to]: [TcpStream; 2], is_request: bool, quality: &Mutex<Quality>) {
    let mut bytes = [0; 4096];
    let quality = || *quality.lock().unwrap();
    while let Ok(count @ 1..) = from.read(&mut bytes) {
        while quality() == Quality::Stalled {
            thread::sleep(std::time::Duration::from_millis(10));
        }
        match quality() {
            Quality::Dead => {}
            Quality::LosesAnswers if !is_request => break,
            _ => _ = to.write_all(&bytes[..count]),
        }
    }
    let _ = to.shutdown(Shutdown::Both);
}
