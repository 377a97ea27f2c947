package dev.skep.exec.function.encoding;

import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.Cost;
import dev.skep.exec.function.FunctionState;
import dev.skep.exec.function.declare.Scalar;
import dev.skep.exec.value.Text;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** Checksums and cryptographic hashes of strings and binaries. */
public final class Digests {
  private Digests() {}

  /** Keeps the last algorithm used, since finding one is slow. */
  public static final class Digester implements FunctionState {
    private static final int MOST_BYTES = 64;
    private static final byte[] DIGITS = Text.of("0123456789abcdef").bytes();

    private final byte[] hash = new byte[MOST_BYTES];
    private final byte[] printed = new byte[2 * MOST_BYTES];
    private @Nullable MessageDigest digest;

    public Digester(CallSite unused) {}

    /** The result holds until the next call. */
    Text hex(String algorithm, Text text) {
      try {
        if (digest == null || !digest.getAlgorithm().equals(algorithm)) {
          digest = MessageDigest.getInstance(algorithm);
        }
        digest.update(text.bytes(), text.start(), text.length());
        int length = digest.digest(hash, 0, hash.length);
        for (int i = 0; i < length; i++) {
          printed[2 * i] = DIGITS[hash[i] >> 4 & 0xf];
          printed[2 * i + 1] = DIGITS[hash[i] & 0xf];
        }
        return new Text(printed, 0, 2 * length);
      } catch (GeneralSecurityException e) {
        throw new IllegalStateException(e);
      }
    }
  }

  @Scalar(
      name = "crc32",
      doc = "The CRC-32 checksum.",
      example = "crc32('ABC') = 2743272264",
      canFail = false)
  public static long crc32(Text a) {
    CRC32 checksum = new CRC32();
    checksum.update(a.bytes(), a.start(), a.length());
    return checksum.getValue();
  }

  @Scalar(
      name = "md5",
      doc = "The MD5 hash in hexadecimal.",
      example = "md5('ABC') = 902fbdd2b1df0c4f70b4a5d23525e932",
      canFail = false,
      cost = Cost.HIGH)
  public static Text md5(Digester digester, Text a) {
    return digester.hex("MD5", a);
  }

  @Scalar(
      name = {"sha1", "sha"},
      doc = "The SHA-1 hash in hexadecimal.",
      example = "sha1('ABC') = 3c01bdbb26f358bab27f267924aa2c9a03fcfdb8",
      canFail = false,
      cost = Cost.HIGH)
  public static Text sha1(Digester digester, Text a) {
    return digester.hex("SHA-1", a);
  }

  @Scalar(
      name = "sha2",
      doc = "The SHA-2 hash of b bits in hexadecimal: 224, 256 (also 0), 384 or 512.",
      example = "substr(sha2('ABC', 256), 1, 16) = b5d4045c3f466fa9",
      canFail = false,
      cost = Cost.HIGH)
  public static @Nullable Text sha2(Digester digester, Text a, int bits) {
    return switch (bits) {
      case 0, 256 -> digester.hex("SHA-256", a);
      case 1, 224, 384, 512 -> digester.hex("SHA-" + bits, a);
      default -> null;
    };
  }
}
