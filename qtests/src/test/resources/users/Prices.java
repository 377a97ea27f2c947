package shop;

import dev.skep.exec.function.declare.Scalar;

/** A user's function that needs nothing of Hive. */
public class Prices {
  @Scalar(name = "gross", doc = "Adds a tax, given in percent, to a price in cents.")
  public static long gross(long cents, int percent) {
    return cents + cents * percent / 100;
  }

  public static String gross(String label, int percent) {
    return label + " +" + percent + "%";
  }

  public static long gross(long cents, String country) throws java.io.IOException {
    throw new java.io.IOException("no rate for " + country);
  }
}
