-- The steps below were chosen for these very rows, so stop if they have changed.
SELECT * FROM :fingerprint AS now WHERE assert_true(fingerprint = :expected, :message) IS NOT NULL
