package dev.skep.session.footprint;

import dev.skep.exec.storage.Locations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Some files and directories, with all that lies below them. One file system may go by several
 * schemes and addresses, so only the paths are compared.
 */
public final class Places {
  static final Places NONE = of(Stream.empty());

  private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

  /** Each ends with a slash. */
  private final NavigableSet<String> paths = new TreeSet<>();

  private Places() {}

  /** Of qualified locations or patterns. A view's empty location is nowhere. */
  static Places of(Stream<String> locations) {
    Places places = new Places();
    locations.filter(location -> !location.isEmpty()).forEach(places::add);
    return places;
  }

  boolean overlap(Places other) {
    return paths.size() <= other.paths.size()
        ? paths.stream().anyMatch(other::touches)
        : other.overlap(this);
  }

  private boolean touches(String path) {
    for (int slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
      if (paths.contains(path.substring(0, slash + 1))) {
        return true;
      }
    }
    String next = paths.ceiling(path);
    return next != null && next.startsWith(path);
  }

  private void add(String location) {
    Matcher wildcard = WILDCARD.matcher(location);
    String fixed =
        wildcard.find()
            ? location.substring(0, location.lastIndexOf('/', wildcard.start()) + 1)
            : location;
    paths.add(Locations.child(Locations.withoutRoot(fixed), ""));
    if (Locations.isLocal(fixed)) {
      paths.add(Locations.child(withoutLinks(Locations.toLocalPath(fixed)).toString(), ""));
    }
  }

  private static Path withoutLinks(Path path) {
    Path parent = path.getParent();
    if (parent != null && !Files.exists(path)) {
      return withoutLinks(parent).resolve(path.getFileName());
    }
    try {
      return path.toRealPath();
    } catch (IOException goneMeanwhile) {
      return path;
    }
  }
}
