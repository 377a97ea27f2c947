package dev.skep.exec.storage;

import dev.skep.exec.setting.Setting;
import dev.skep.exec.setting.Settings;
import java.util.stream.Stream;

/** Tells object stores from file systems, without loading Hadoop. */
public final class ObjectStores {
  public static final Setting<String> SCHEMES =
      Setting.text(
          "hive.blobstore.supported.schemes",
          "s3,s3a,s3n,gs,wasb,wasbs,oss,cosn,obs",
          "The schemes of object stores, where a rename is a copy and every request is slow.");

  public static final Setting<Long> REQUESTS =
      Setting.number(
          "skep.store.requests",
          16,
          "How many requests a listing, a commit or the reading of one file sends to an object store at once.");

  private ObjectStores() {}

  /** Whether a qualified path lies in one. */
  public static boolean holds(String path, Settings settings) {
    int colon = path.indexOf("://");
    if (colon <= 0 || Locations.isLocal(path)) {
      return false;
    }
    String scheme = path.substring(0, colon);
    return Stream.of(settings.get(SCHEMES).split(","))
        .map(String::strip)
        .anyMatch(scheme::equalsIgnoreCase);
  }

  /** The store of a path that one {@link #holds}. */
  public static ObjectStore of(String path, Settings settings) {
    return (ObjectStore) Volume.of(path, settings);
  }
}
