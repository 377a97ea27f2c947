package dev.skep.exec.function.encoding;

import static dev.skep.exec.type.PrimitiveType.BINARY;

import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.Cost;
import dev.skep.exec.function.declare.Compiled;
import dev.skep.exec.function.declare.Scalar;
import dev.skep.exec.function.declare.Sql;
import dev.skep.exec.value.Text;
import java.security.GeneralSecurityException;
import java.util.Optional;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** AES in the ECB mode with PKCS 5 padding, which is what Hive's data is in. */
public final class Ciphers {
  private Ciphers() {}

  /** The encrypting cipher for the second argument; empty if the key has a wrong length. */
  public static final class EncryptionKey extends Compiled<Optional<Cipher>> {
    public EncryptionKey(CallSite site) {
      super(site, 1, key -> cipher(key, Cipher.ENCRYPT_MODE));
    }
  }

  /** Likewise, for decrypting. */
  public static final class DecryptionKey extends Compiled<Optional<Cipher>> {
    public DecryptionKey(CallSite site) {
      super(site, 1, key -> cipher(key, Cipher.DECRYPT_MODE));
    }
  }

  @Scalar(
      name = "aes_encrypt",
      doc = "Encrypts a with a key of 16, 24 or 32 bytes; NULL for any other.",
      example = "base64(aes_encrypt('ABC', '1234567890123456')) = y6Ss+zCYObpCbgfWfyNWTw==",
      cost = Cost.HIGH)
  @Sql(BINARY)
  public static @Nullable Text encrypt(CallSite site, EncryptionKey ciphers, Text a, Text key) {
    return ciphers.of(key).map(cipher -> apply(site, cipher, a)).orElse(null);
  }

  @Scalar(
      name = "aes_decrypt",
      doc = "Undoes aes_encrypt.",
      example = "aes_decrypt(unbase64('y6Ss+zCYObpCbgfWfyNWTw=='), '1234567890123456') = ABC",
      cost = Cost.HIGH)
  @Sql(BINARY)
  public static @Nullable Text decrypt(
      CallSite site, DecryptionKey ciphers, @Sql(BINARY) Text a, Text key) {
    return ciphers.of(key).map(cipher -> apply(site, cipher, a)).orElse(null);
  }

  @SuppressWarnings("InsecureCryptoUsage")
  private static Optional<Cipher> cipher(Text key, int mode) {
    if (key.length() != 16 && key.length() != 24 && key.length() != 32) {
      return Optional.empty();
    }
    try {
      Cipher cipher = Cipher.getInstance("AES/ECB/PKCS5Padding");
      cipher.init(mode, new SecretKeySpec(key.toByteArray(), "AES"));
      return Optional.of(cipher);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  private static @Nullable Text apply(CallSite site, Cipher cipher, Text a) {
    try {
      return Text.of(cipher.doFinal(a.bytes(), a.start(), a.length()));
    } catch (GeneralSecurityException e) {
      site.warnings()
          .add(
              "bytes that were not encrypted with the key became NULL",
              () -> a.length() + " bytes in " + site.function().name());
      return null;
    }
  }
}
