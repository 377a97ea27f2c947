package dev.skep.server.transport;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileErrors;
import dev.skep.server.login.StoredSecret;
import dev.skep.session.service.LoginSettings;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;

/**
 * The server's side of TLS. It is laid over a plain socket, which another thread can close at once;
 * closing a TLS socket waits for a client that does not read.
 */
final class Tls {
  private final SSLContext context;
  private final SSLParameters parameters;

  Tls(Settings settings) {
    String path = settings.get(LoginSettings.KEYSTORE).strip();
    if (path.isEmpty()) {
      throw ErrorCode.INVALID_SETTING.raise(
          "true", LoginSettings.TLS.key(), "it needs " + LoginSettings.KEYSTORE.key());
    }
    try {
      context = SSLContext.getInstance("TLS");
      context.init(keys(Path.of(path), settings).getKeyManagers(), null, null);
    } catch (IOException | GeneralSecurityException e) {
      throw FileErrors.unreadable("the key store " + path, e);
    }
    parameters = context.getDefaultSSLParameters();
    parameters.setUseCipherSuitesOrder(true);
    parameters.setProtocols(protocols(settings));
    List<String> suites = words(settings.get(LoginSettings.CIPHER_SUITES));
    for (String suite : suites) {
      if (!List.of(context.getSupportedSSLParameters().getCipherSuites()).contains(suite)) {
        throw ErrorCode.INVALID_SETTING.raise(
            suite, LoginSettings.CIPHER_SUITES.key(), "Java offers no such cipher suite");
      }
    }
    if (!suites.isEmpty()) {
      parameters.setCipherSuites(suites.toArray(String[]::new));
    }
  }

  /**
   * Shakes hands.
   *
   * @param consumed what has been read from the socket already
   */
  Socket secure(Socket plain, InputStream consumed) throws IOException {
    SSLSocket socket = (SSLSocket) context.getSocketFactory().createSocket(plain, consumed, true);
    socket.setSSLParameters(parameters);
    socket.startHandshake();
    return socket;
  }

  private static KeyManagerFactory keys(Path file, Settings settings)
      throws IOException, GeneralSecurityException {
    char[] password = StoredSecret.of(LoginSettings.KEYSTORE_PASSWORD, settings).toCharArray();
    String type = settings.get(LoginSettings.KEYSTORE_TYPE).strip();
    KeyStore store = KeyStore.getInstance(type.isEmpty() ? KeyStore.getDefaultType() : type);
    try (InputStream in = Files.newInputStream(file)) {
      store.load(in, password);
    }
    boolean hasKey = false;
    for (String alias : Collections.list(store.aliases())) {
      hasKey |= store.entryInstanceOf(alias, KeyStore.PrivateKeyEntry.class);
    }
    if (!hasKey) {
      throw new IOException("it holds no private key");
    }
    String algorithm = settings.get(LoginSettings.KEY_MANAGER).strip();
    KeyManagerFactory keys =
        KeyManagerFactory.getInstance(
            algorithm.isEmpty() ? KeyManagerFactory.getDefaultAlgorithm() : algorithm);
    keys.init(store, password);
    return keys;
  }

  private static String[] protocols(Settings settings) {
    String barred = settings.get(LoginSettings.BARRED_PROTOCOLS);
    String[] left =
        Stream.of("TLSv1.3", "TLSv1.2")
            .filter(protocol -> words(barred).stream().noneMatch(protocol::equalsIgnoreCase))
            .toArray(String[]::new);
    if (left.length == 0) {
      throw ErrorCode.INVALID_SETTING.raise(
          barred, LoginSettings.BARRED_PROTOCOLS.key(), "it leaves no version of TLS");
    }
    return left;
  }

  private static List<String> words(String list) {
    return Stream.of(list.split("[:,\\s]+")).filter(word -> !word.isEmpty()).toList();
  }
}
