package dev.skep.session.resume;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/** 64 bits that tell texts apart. SHA would add the start of the security providers to each run. */
final class Digest {
  private Digest() {}

  static String of(List<String> parts) {
    Checksum first = new CRC32();
    Checksum second = new CRC32C();
    for (String part : parts) {
      byte[] bytes = (part.length() + ":" + part).getBytes(StandardCharsets.UTF_8);
      first.update(bytes);
      second.update(bytes);
    }
    return HexFormat.of().toHexDigits(first.getValue() << 32 | second.getValue());
  }
}
