package dev.skep.session;

import java.util.Objects;

/** This build of Skep. */
public final class Release {
  /** From the jar's manifest, which classes outside a jar lack. */
  public static final String VERSION =
      Objects.requireNonNullElse(Release.class.getPackage().getImplementationVersion(), "0.0.0");

  private Release() {}
}
