package dev.skep.server.transport;

import static dev.skep.server.Logins.assertRefused;
import static dev.skep.server.Logins.userOf;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.skep.server.TestServer;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.protocol.TField;
import org.apache.thrift.protocol.TMap;
import org.apache.thrift.protocol.TMessage;
import org.apache.thrift.protocol.TMessageType;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.protocol.TType;
import org.apache.thrift.transport.TIOStreamTransport;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/**
 * What a connection may cost the server. The clients announce lengths, and never send the bytes.
 */
public class ConnectionLimitsTest {
  private static final String NONE = "hive.server2.authentication=NONE";
  private static final String SMALL = "hive.server2.thrift.max.message.size=10000";
  private static final String TOO_LARGE = "the request exceeds the limit of 10000 bytes";
  private static final int START = 1;
  private static final int COMPLETE = 5;

  @Rule public final TemporaryFolder temporary = new TemporaryFolder();

  private Path folder;

  @Before
  public void findFolder() {
    folder = temporary.getRoot().toPath();
  }

  @Test
  public void aLongLoginMessageIsRefusedAtItsHeader() throws IOException {
    try (TestServer server = new TestServer(folder, NONE)) {
      for (int length : new int[] {200_000, Integer.MAX_VALUE, -1}) {
        try (Socket first = connect(server);
            Socket second = connect(server)) {
          announce(first, START, length);
          assertAnswer("a login message exceeds the limit of 131072 bytes", first);
          send(second, START, "PLAIN");
          announce(second, COMPLETE, length);
          assertAnswer("a login message exceeds the limit of 131072 bytes", second);
        }
      }
    }
  }

  @Test
  public void aLongFrameIsRefusedAtItsHeader() throws IOException {
    try (TestServer server = new TestServer(folder, NONE, SMALL)) {
      for (int length : new int[] {10_001, Integer.MAX_VALUE, Integer.MIN_VALUE}) {
        try (Socket socket = connect(server)) {
          send(socket, START, "PLAIN");
          send(socket, COMPLETE, "\0ann\0any");
          new DataOutputStream(socket.getOutputStream()).writeInt(length);
          assertAnswer(TOO_LARGE, socket);
        }
      }
    }
  }

  @Test
  public void aLongStringOrMapIsRefusedAtItsHeader() throws IOException, TException {
    try (TestServer server = TestServer.open(folder, SMALL);
        Socket first = connect(server);
        Socket second = connect(server)) {
      TProtocol string = beginOpenSession(first);
      string.writeFieldBegin(new TField("username", TType.STRING, (short) 2));
      string.writeI32(Integer.MAX_VALUE);
      assertAnswer(TOO_LARGE, first);
      TProtocol map = beginOpenSession(second);
      map.writeFieldBegin(new TField("configuration", TType.MAP, (short) 4));
      map.writeMapBegin(new TMap(TType.STRING, TType.STRING, 50_000));
      assertAnswer(TOO_LARGE, second);
    }
  }

  @Test
  public void theLimitIsForEachRequestAndADriverIsToldOfIt() throws SQLException {
    for (String method : List.of("NONE", "NOSASL")) {
      String path = method.equals("NONE") ? "default" : "default;auth=noSasl";
      try (TestServer server =
          new TestServer(folder, "hive.server2.authentication=" + method, SMALL)) {
        Connection connection = server.connect(path, "ann", "any");
        for (int i = 0; i < 3; i++) {
          assertEquals(List.of("9000"), TestServer.rows(connection, lengthOf(9000)));
        }
        assertRefused(TOO_LARGE, () -> TestServer.rows(connection, lengthOf(5_000_000)));
        assertThrows(SQLException.class, connection::close);
        String half = "x".repeat(6000);
        assertRefused(
            TOO_LARGE, () -> server.connect(path + "#a=" + half + ";b=" + half, "ann", "any"));
      }
    }
  }

  @Test
  public void aRequestOfManyPartsArrivesWhole() throws SQLException {
    try (TestServer server = new TestServer(folder, NONE);
        Connection connection = server.connect("default", "ann", "any")) {
      for (int length : new int[] {200_000, 1, 65_536}) {
        assertEquals(List.of("" + length), TestServer.rows(connection, lengthOf(length)));
      }
    }
  }

  @Test
  public void largeRequestsShareABudgetUntilTheyAreAnsweredOrCutOff() throws IOException {
    LargeRequests budget = new LargeRequests(100);
    try (Socket second = new Socket()) {
      try (Socket first = new Socket()) {
        assertTrue(budget.tryReserve(first, 40));
        assertTrue(budget.tryReserve(first, 70));
        assertFalse(budget.tryReserve(second, 31));
        budget.release(first);
        assertTrue(budget.tryReserve(second, 31));
        assertTrue(budget.tryReserve(first, 69));
        assertFalse(budget.tryReserve(second, 100));
      }
      assertTrue(budget.tryReserve(second, 100));
    }
  }

  @Test
  public void saslsOwnWayToActForAnotherIsRefused() throws IOException {
    try (TestServer server = new TestServer(folder, NONE);
        Socket socket = connect(server)) {
      send(socket, START, "PLAIN");
      send(socket, COMPLETE, "root\0ann\0any");
      assertAnswer("hive.server2.proxy.user", socket);
    }
  }

  @Test
  public void aConnectionThatDoesNotLogInIsClosedHoweverItTrickles() throws Exception {
    try (TestServer server =
            new TestServer(folder, NONE, "hive.server2.thrift.login.timeout=1500ms");
        Socket silent = connect(server);
        Socket loggedIn = connect(server);
        Socket slow = connect(server)) {
      send(loggedIn, START, "PLAIN");
      send(loggedIn, COMPLETE, "\0ann\0any");
      announce(slow, START, 1000);
      assertThrows(
          SocketException.class,
          () -> {
            for (int i = 0; i < 900; i++) {
              slow.getOutputStream().write('x');
              Thread.sleep(20);
            }
          });
      assertEquals(-1, silent.getInputStream().read());
      new DataOutputStream(loggedIn.getOutputStream()).writeInt(-1);
      assertAnswer("the request exceeds", loggedIn);
    }
  }

  @Test
  public void silentConnectionsMakeWayForAUser() throws Exception {
    List<Socket> silent = new ArrayList<>();
    try (TestServer server =
        new TestServer(
            folder,
            NONE,
            "hive.server2.thrift.max.worker.threads=20",
            "hive.server2.thrift.login.timeout=1h")) {
      for (int i = 0; i < 40; i++) {
        silent.add(connect(server));
        // Another connection's whole handshake gives the server time to take this one in.
        try (Socket other = connect(server)) {
          send(other, START, "UNKNOWN");
          assertAnswer("takes a user name and a password", other);
        }
      }
      assertEquals("ann", userOf(server, "", "ann", "any"));
      assertEquals(-1, silent.get(0).getInputStream().read());
    } finally {
      for (Socket socket : silent) {
        socket.close();
      }
    }
  }

  private static String lengthOf(int characters) {
    return "SELECT length('" + "x".repeat(characters) + "')";
  }

  private static TProtocol beginOpenSession(Socket socket) throws IOException, TException {
    TProtocol protocol = new TBinaryProtocol(new TIOStreamTransport(socket.getOutputStream()));
    protocol.writeMessageBegin(new TMessage("OpenSession", TMessageType.CALL, 1));
    protocol.writeFieldBegin(new TField("req", TType.STRUCT, (short) 1));
    return protocol;
  }

  private static Socket connect(TestServer server) throws IOException {
    Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.server.port());
    socket.setSoTimeout(60_000);
    socket.setTcpNoDelay(true);
    return socket;
  }

  private static void announce(Socket socket, int status, int length) throws IOException {
    DataOutputStream out = new DataOutputStream(socket.getOutputStream());
    out.writeByte(status);
    out.writeInt(length);
  }

  private static void send(Socket socket, int status, String text) throws IOException {
    announce(socket, status, text.length());
    socket.getOutputStream().write(text.getBytes(StandardCharsets.UTF_8));
  }

  /** Reads until the server hangs up. */
  private static void assertAnswer(String expected, Socket socket) throws IOException {
    String answer = new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertTrue(answer, answer.contains(expected));
  }
}
