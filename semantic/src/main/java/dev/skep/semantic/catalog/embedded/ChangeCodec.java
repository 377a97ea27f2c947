package dev.skep.semantic.catalog.embedded;

import dev.skep.semantic.catalog.CatalogChange;
import java.util.List;

/** Catalog changes as the journal keeps them. */
public final class ChangeCodec {
  private ChangeCodec() {}

  public static byte[] encode(List<CatalogChange> changes, String warehouse) {
    return Encoder.encode(warehouse, changes, Encoder::changes);
  }

  public static List<CatalogChange> decode(byte[] bytes, String warehouse) {
    return new Decoder(warehouse, bytes).changes();
  }
}
