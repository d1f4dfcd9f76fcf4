//! `numgames web` on loopback, and a browser without a script. The benchmark uses it too.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::process::{Child, Command, ExitStatus, Stdio};

pub struct Server {
    pub process: Child,
    pub port: u16,
    /// With `--share`, the paths of the pupils' link and the teacher's.
    pub links: Vec<String>,
}

impl Server {
    pub fn start(mut command: Command) -> Self {
        let is_shared = command.get_args().any(|arg| arg == "--share");
        let mut process = command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(process.stdout.take().unwrap()).lines().map(Result::unwrap);
        let address = lines.next().unwrap();
        let port = address.strip_prefix("http://127.0.0.1:").unwrap().trim_end_matches('/');
        let path = |line: String| format!("/{}", line.splitn(4, '/').last().unwrap());
        let links = lines.take(if is_shared { 2 } else { 0 }).map(path).collect();
        Self { process, port: port.parse().unwrap(), links }
    }

    /// Returns a client that has the cookies of another.
    pub fn client_with_cookies_of(&self, other: &Client) -> Client {
        Client { cookies: other.cookies.clone(), ..self.client() }
    }

    pub fn client(&self) -> Client {
        Client::new(self.port)
    }

    /// Stops the server with a signal, so that it first writes what it has queued. Dropping a
    /// `Server` kills it instead.
    #[cfg(unix)]
    pub fn stop(mut self) -> ExitStatus {
        use rustix::process::{Pid, Signal, kill_process};

        kill_process(Pid::from_child(&self.process), Signal::TERM).unwrap();
        self.process.wait().unwrap()
    }

    /// Kills the server after asking for a page that reads the score file, which gives queued
    /// writes half a second to finish.
    #[cfg(not(unix))]
    pub fn stop(mut self) -> ExitStatus {
        let mut owner = if self.links.is_empty() { self.client() } else { self.teacher() };
        owner.get("/saved");
        self.process.kill().unwrap();
        self.process.wait().unwrap()
    }

    pub fn teacher(&self) -> Client {
        let mut client = self.client();
        client.get(&self.links[1]);
        client
    }

    pub fn pupil(&self, name: &str) -> Client {
        let mut client = self.client();
        client.get(&self.links[0]);
        client.post("/round", &[("name", name)]);
        client
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

pub struct Client {
    port: u16,
    connection: Option<BufReader<TcpStream>>,
    pub cookies: BTreeMap<String, String>,
    /// The names of the cookies that outlast the browser.
    lasting: Vec<String>,
}

#[derive(Debug, Default)]
pub struct Page {
    pub path: String,
    pub status: u16,
    /// The headers, with their names in lower case.
    pub headers: Vec<(String, String)>,
    pub body: String,
}

impl Client {
    pub fn new(port: u16) -> Self {
        Self { port, connection: None, cookies: BTreeMap::new(), lasting: Vec::new() }
    }

    pub fn close_browser(&mut self) {
        self.cookies.retain(|name, _| self.lasting.contains(name));
    }

    pub fn get(&mut self, path: &str) -> Page {
        self.request("GET", path, &[], "")
    }

    pub fn post(&mut self, path: &str, fields: &[(&str, &str)]) -> Page {
        let kind = ("Content-Type", "application/x-www-form-urlencoded");
        self.request("POST", path, &[kind], &serde_urlencoded::to_string(fields).unwrap())
    }

    /// Sends the fields along with the hidden ones of the page.
    pub fn submit(&mut self, page: &Page, fields: &[(&str, &str)]) -> Page {
        let hidden = ["turn", "rounds"].map(|name| (name, page.hidden(name).unwrap_or_default()));
        self.post(&page.path, &[&hidden, fields].concat())
    }

    /// Presses the first button whose text starts with `label`.
    #[track_caller]
    pub fn press(&mut self, page: &Page, label: &str) -> Page {
        let button = page.button(label).unwrap_or_else(|| panic!("no {label} in {}", page.text()));
        let attribute = |name| unescape(between(button, &format!(" {name}=\""), "\"").unwrap());
        self.submit(page, &[(&attribute("name"), &attribute("value"))])
    }

    /// Sends a request, and follows redirects. `headers` may replace the usual ones, such as
    /// `Host`.
    pub fn request(
        &mut self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: &str,
    ) -> Page {
        let cookies: Vec<_> =
            self.cookies.iter().map(|(name, it)| format!("{name}={it}")).collect();
        let (host, cookies, length) =
            (format!("127.0.0.1:{}", self.port), cookies.join("; "), body.len().to_string());
        let usual = [("Host", &*host), ("Cookie", &cookies), ("Content-Length", &length)];
        let all: BTreeMap<_, _> = usual.into_iter().chain(headers.iter().copied()).collect();
        let head: String = all.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
        let request = format!("{method} {path} HTTP/1.1\r\n{head}\r\n{body}");
        // The request is sent again if it fails, since the server closes a connection that has been
        // idle.
        let page = self.exchange(&request).or_else(|| self.exchange(&request)).expect("an answer");
        for (_, cookie) in page.headers.iter().filter(|(name, _)| name == "set-cookie") {
            let (name, value) = cookie.split(';').next().unwrap().split_once('=').unwrap();
            self.cookies.insert(name.to_owned(), value.to_owned());
            self.lasting.extend(cookie.contains("Max-Age").then(|| name.to_owned()));
        }
        match page.header("location") {
            Some(next) => self.get(next),
            None => Page { path: path.to_owned(), ..page },
        }
    }

    fn exchange(&mut self, request: &str) -> Option<Page> {
        let connect =
            || BufReader::new(TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap());
        let mut connection = self.connection.take().unwrap_or_else(connect);
        connection.get_mut().write_all(request.as_bytes()).ok()?;
        let mut lines = connection.by_ref().lines().map_while(Result::ok);
        let mut page = Page { status: lines.next()?[9..12].parse().ok()?, ..Page::default() };
        let header = |line: String| {
            line.split_once(':').map(|(a, b)| (a.to_lowercase(), b.trim().to_owned()))
        };
        page.headers = lines.map_while(header).collect();
        let length = page.header("content-length")?.parse().ok()?;
        connection.by_ref().take(length).read_to_string(&mut page.body).ok()?;
        self.connection = Some(connection);
        Some(page)
    }
}

impl Page {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(other, _)| other == name).map(|(_, value)| value.as_str())
    }

    /// Returns the value of a hidden field.
    pub fn hidden(&self, name: &str) -> Option<&str> {
        between(&self.body, &format!("name=\"{name}\" value=\""), "\"")
    }

    pub fn text(&self) -> String {
        text_of(self.body.split_once("<body>").map_or(&self.body, |(_, body)| body))
    }

    /// Returns the attributes and content of the first button whose text starts with `label`, not
    /// counting a key or a picture that it shows.
    pub fn button(&self, label: &str) -> Option<&str> {
        let mut buttons =
            self.body.split("<button").skip(1).filter_map(|it| it.split("</button>").next());
        buttons.find(|button| {
            let starts = ["</kbd>", "<span class=\"words\">", ">"];
            let content = starts.iter().find_map(|start| button.split_once(start));
            content.is_some_and(|(_, content)| text_of(content).starts_with(label))
        })
    }

    /// Checks that the page's text does not hold `text`, and returns the page.
    #[track_caller]
    pub fn lacks(self, text: &str) -> Self {
        assert!(!self.text().contains(text), "{text} in {}", self.text());
        self
    }

    /// Checks that the page's text holds `text`, and returns the page.
    #[track_caller]
    pub fn shows(self, text: &str) -> Self {
        assert!(self.text().contains(text), "no {text} in {}: {}", self.status, self.text());
        self
    }
}

pub fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    text.split_once(start)?.1.split(end).next()
}

/// Returns the HTML's text, without tags and with one space between words.
pub fn text_of(html: &str) -> String {
    let pieces = html.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text));
    unescape(&pieces.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" "))
}

fn unescape(html: &str) -> String {
    html.replace("&quot;", "\"").replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
}
