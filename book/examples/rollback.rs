//! Two players under rollback with ggrs: its sync test, and then two peers on a bad connection.

use std::cell::Cell;
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use bullet_heaven::{Bot, Content, Edit, Input, PilotId, RunConfig, Sim};
use ggrs::{
    DesyncDetection, Frame, GgrsEvent, GgrsRequest, Message, NonBlockingSocket, P2PSession,
    PlayerType, PredictRepeatLast, SessionBuilder, SessionState,
};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

const LAST_FRAME: Frame = 900;
const TICKS_PER_GIFT: u64 = 200;
/// Long enough that a busy machine is never taken for a lost peer.
const PATIENCE: Duration = Duration::from_secs(120);

// ANCHOR: config
struct CoOp;

impl ggrs::Config for CoOp {
    type Input = Input;
    type InputPredictor = PredictRepeatLast;
    type State = Sim;
    type Address = SocketAddr;
}
// ANCHOR_END: config

struct Game {
    sim: Sim,
    rollbacks: u32,
    /// A prediction until that frame is confirmed.
    at_last_frame: Option<Sim>,
}

impl Game {
    fn new() -> Result<Self> {
        let mut sim = Sim::new(&Content::bundled(), RunConfig::survival(7).pilots(2))?;
        for pilot in pilots(&sim) {
            sim.edit(Edit::SetInvulnerable { pilot, invulnerable: true })?;
        }
        Ok(Self { sim, rollbacks: 0, at_last_frame: None })
    }

    // ANCHOR: requests
    fn fulfil(&mut self, request: GgrsRequest<CoOp>) -> Result<()> {
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                cell.save(frame, Some(self.sim.clone()), Some(self.sim.checksum().0.into()));
                if frame == LAST_FRAME {
                    self.at_last_frame = Some(self.sim.clone());
                }
            }
            GgrsRequest::LoadGameState { cell, .. } => {
                self.sim.clone_from(&*cell.data().context("ggrs loads only what was saved")?);
                self.rollbacks += 1;
            }
            GgrsRequest::AdvanceFrame { inputs } => {
                let inputs: Vec<Input> = inputs.into_iter().map(|(input, _)| input).collect();
                advance(&mut self.sim, &inputs)?;
            }
        }
        Ok(())
    }
    // ANCHOR_END: requests
}

// ANCHOR: advance
fn advance(sim: &mut Sim, inputs: &[Input]) -> Result<()> {
    sim.tick(inputs);
    if sim.outcome().is_none() && sim.ticks().is_multiple_of(TICKS_PER_GIFT) {
        for pilot in pilots(sim) {
            sim.edit(Edit::GiveLevels { pilot, levels: 1 })?;
        }
    }
    Ok(())
}
// ANCHOR_END: advance

fn pilots(sim: &Sim) -> Vec<PilotId> {
    sim.pilots().map(|pilot| pilot.id()).collect()
}

/// Stands in for a person at a gamepad, so it is not rolled back.
struct Player {
    pilot: PilotId,
    bot: Bot,
}

impl Player {
    fn new(pilot: PilotId) -> Self {
        Self { pilot, bot: Bot::new(pilot) }
    }

    // ANCHOR: input
    fn input(&mut self, sim: &Sim) -> Input {
        let input = self.bot.input(sim);
        let offer = sim.pilot(self.pilot).and_then(|pilot| pilot.offer());
        offer.map_or(input, |offer| input.choosing(offer.pick(0)))
    }
    // ANCHOR_END: input
}

// ANCHOR: sync_test
fn sync_test() -> Result<Game> {
    let mut session =
        SessionBuilder::<CoOp>::new().with_check_distance(7).start_synctest_session()?;
    let mut game = Game::new()?;
    let mut players: Vec<Player> = pilots(&game.sim).into_iter().map(Player::new).collect();
    while session.current_frame() < LAST_FRAME {
        for player in &mut players {
            session.add_local_input(player.pilot.seat(), player.input(&game.sim))?;
        }
        session.advance_frame()?.into_iter().try_for_each(|request| game.fulfil(request))?;
    }
    Ok(game)
}
// ANCHOR_END: sync_test

struct Peer {
    session: P2PSession<CoOp>,
    game: Game,
    player: Player,
    dropped: Rc<Cell<u32>>,
}

impl Peer {
    // ANCHOR: peer
    fn new(seat: usize, socket: BadSocket, other: SocketAddr) -> Result<Self> {
        let dropped = socket.dropped.clone();
        let session = SessionBuilder::new()
            .add_player(PlayerType::Local, seat)?
            .add_player(PlayerType::Remote(other), 1 - seat)?
            .with_input_delay(2)
            .with_desync_detection_mode(DesyncDetection::On { interval: 30 })
            .with_disconnect_timeout(PATIENCE)
            .start_p2p_session(socket)?;
        let game = Game::new()?;
        let player = Player::new(pilots(&game.sim)[seat]);
        Ok(Self { session, game, player, dropped })
    }

    fn frame(&mut self) -> Result<()> {
        self.session.poll_remote_clients();
        for event in self.session.events() {
            if let GgrsEvent::DesyncDetected { frame, .. } = event {
                bail!("the peers differ at frame {frame}");
            }
        }
        if self.session.current_state() == SessionState::Running {
            let input = self.player.input(&self.game.sim);
            self.session.add_local_input(self.player.pilot.seat(), input)?;
            for request in self.session.advance_frame()? {
                self.game.fulfil(request)?;
            }
        }
        Ok(())
    }
    // ANCHOR_END: peer

    fn confirmed_end(&self) -> Option<&Sim> {
        self.game.at_last_frame.as_ref().filter(|_| self.session.confirmed_frame() >= LAST_FRAME)
    }
}

// ANCHOR: socket
/// Loses a tenth of what it sends, and holds the rest back for so long that some is overtaken.
struct BadSocket {
    udp: UdpSocket,
    random: Pcg32,
    /// Delays are counted in polls, so that a slow machine predicts as far ahead as a fast one.
    polls: u32,
    delayed: Vec<(u32, Message, SocketAddr)>,
    dropped: Rc<Cell<u32>>,
}

impl NonBlockingSocket<SocketAddr> for BadSocket {
    fn send_to(&mut self, message: &Message, to: &SocketAddr) {
        if self.random.next_u32().is_multiple_of(10) {
            self.dropped.update(|dropped| dropped + 1);
        } else {
            let due = self.polls + 6 + self.random.next_u32() % 8;
            self.delayed.push((due, message.clone(), *to));
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        self.polls += 1;
        for (_, message, to) in self.delayed.extract_if(.., |(due, ..)| *due <= self.polls) {
            let bytes = postcard::to_vec(&message).expect("a message is plain data");
            // A failed send is one more lost packet, which ggrs makes good.
            let _ = self.udp.send_to(&bytes, to);
        }
        let (mut messages, mut buffer) = (Vec::new(), [0; 4096]);
        while let Ok((length, from)) = self.udp.recv_from(&mut buffer) {
            messages.extend(postcard::from_bytes(&buffer[..length]).map(|message| (from, message)));
        }
        messages
    }
}
// ANCHOR_END: socket

impl BadSocket {
    fn bind(seed: u64) -> Result<Self> {
        let udp = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
        udp.set_nonblocking(true)?;
        let random = Pcg32::seed_from_u64(seed);
        Ok(Self { udp, random, polls: 0, delayed: Vec::new(), dropped: Rc::default() })
    }
}

fn play_over_udp() -> Result<[Peer; 2]> {
    let (left, right) = (BadSocket::bind(1)?, BadSocket::bind(2)?);
    let (to_left, to_right) = (left.udp.local_addr()?, right.udp.local_addr()?);
    let mut peers = [Peer::new(0, left, to_right)?, Peer::new(1, right, to_left)?];
    let start = Instant::now();
    while peers.iter().any(|peer| peer.confirmed_end().is_none()) {
        ensure!(start.elapsed() < PATIENCE, "the peers have stalled");
        peers.iter_mut().try_for_each(Peer::frame)?;
        std::thread::sleep(Duration::from_millis(1));
    }
    Ok(peers)
}

/// Each level owes a choice, and only an input can answer it.
fn assert_both_pilots_picked(sim: &Sim) {
    let gifts = LAST_FRAME as usize / TICKS_PER_GIFT as usize;
    for pilot in sim.pilots() {
        let picks = pilot.level() as usize - 1 - pilot.choices_owed();
        assert!(picks >= gifts, "seat {} picked {picks} cards", pilot.id().seat());
    }
}

fn check_sync_test() -> Result<()> {
    let game = sync_test()?;
    println!("sync test: {} rollbacks", game.rollbacks);
    assert!(game.rollbacks > 0);
    assert_both_pilots_picked(&game.sim);
    Ok(())
}

fn check_peers() -> Result<()> {
    let mut checksums = Vec::new();
    for peer in play_over_udp()? {
        let end = peer.confirmed_end().context("the last frame is confirmed")?;
        let (rollbacks, dropped) = (peer.game.rollbacks, peer.dropped.get());
        println!("peer: {} after {rollbacks} rollbacks, {dropped} packets lost", end.checksum());
        assert!(rollbacks > 0 && dropped > 0);
        assert_eq!(end.ticks(), LAST_FRAME as u64);
        assert_both_pilots_picked(end);
        checksums.push(end.checksum());
    }
    assert_eq!(checksums[0], checksums[1]);
    Ok(())
}

fn main() -> Result<()> {
    check_sync_test()?;
    check_peers()
}

#[test]
fn it_stays_in_step() -> Result<()> {
    main()
}
