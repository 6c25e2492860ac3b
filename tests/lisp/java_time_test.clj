(ns java-time-test
  (:require [clojure.test :refer [are deftest]])
  (:import (java.text SimpleDateFormat)
           (java.time DayOfWeek Duration Instant LocalDate LocalDateTime Month OffsetDateTime
                      Period ZoneId ZoneOffset ZonedDateTime)
           (java.time.format DateTimeFormatter)
           (java.time.temporal ChronoField ChronoUnit TemporalAdjusters)
           (java.util Date Locale TimeZone)))

(defmacro thrown [form]
  `(try ~form (catch Exception e# (.getSimpleName (class e#)))))

(deftest adjusters
  (are [expected adjuster] (= expected (str (.with (LocalDate/of 2024 2 14) adjuster)))
    "2024-02-29" (TemporalAdjusters/lastDayOfMonth)
    "2025-01-01" (TemporalAdjusters/firstDayOfNextYear)
    "2024-02-21" (TemporalAdjusters/next DayOfWeek/WEDNESDAY)
    "2024-02-09" (TemporalAdjusters/previousOrSame DayOfWeek/FRIDAY)
    "2024-02-23" (TemporalAdjusters/lastInMonth DayOfWeek/FRIDAY)
    "2024-03-06" (TemporalAdjusters/dayOfWeekInMonth 5 DayOfWeek/WEDNESDAY)
    "2024-06-14" Month/JUNE))

(deftest fields
  (let [t (LocalDateTime/of 2024 3 10 0 45)]
    (are [expected actual] (= expected actual)
      [7 24 10] (mapv #(.get t %) [ChronoField/DAY_OF_WEEK ChronoField/CLOCK_HOUR_OF_DAY
                                   ChronoField/ALIGNED_WEEK_OF_YEAR])
      19792 (.getLong t ChronoField/EPOCH_DAY)
      "2024-03-10T12:45" (str (.with t ChronoField/AMPM_OF_DAY 1))
      "DateTimeException" (thrown (.with t ChronoField/MONTH_OF_YEAR 13))
      false (.isSupported (.toLocalDate t) ChronoField/HOUR_OF_DAY))))

(deftest weeks-start-as-the-locale-has-them
  (are [expected locale] (= expected (.format (LocalDateTime/of 2024 12 29 0 0)
                                              (DateTimeFormatter/ofPattern "YYYY w QQQ e k" locale)))
    "2025 1 Q4 1 24" Locale/US
    "2024 52 Q4 7 24" Locale/UK))

(deftest offsets
  (let [t (OffsetDateTime/parse "2024-06-01T10:00:00-07:00")]
    (are [expected actual] (= expected (str actual))
      "2024-06-01T17:00:00Z" (.toInstant t)
      "2024-06-01T22:30+05:30" (.withOffsetSameInstant t (ZoneOffset/of "+0530"))
      "-07 -0700 -07:00" (.format t (DateTimeFormatter/ofPattern "X Z xxx"))
      "1970-01-01T02:00+02:00[GMT+02:00]" (.atZone Instant/EPOCH (ZoneId/of "GMT+2"))
      "true" (.isEqual t (.withOffsetSameInstant t ZoneOffset/UTC)))))

;; falken takes the zones from the system, which may have none.
(deftest clocks-that-change
  (when-let [zone (try (ZoneId/of "America/New_York") (catch UnsupportedOperationException _ nil))]
    (let [spring (ZonedDateTime/of 2024 3 9 2 30 0 0 zone)
          fall (.atZone (LocalDateTime/of 2024 11 3 1 30) zone)]
      (are [expected actual] (= expected (str actual))
        "2024-03-10T03:30-04:00[America/New_York]" (.plusDays spring 1)
        "2024-11-03T01:05-05:00[America/New_York]" (-> fall (.plusHours 1) (.withMinute 5))
        "47" (.between ChronoUnit/HOURS spring (.plusDays spring 2))
        "PT5734H" (Duration/between spring fall)
        "true" (= fall (ZonedDateTime/parse (str fall)))
        "1:30 EDT" (.format fall (DateTimeFormatter/ofPattern "H:mm z" Locale/US))
        "ZoneRulesException" (thrown (ZoneId/of "america/new_york"))))))

(deftest amounts
  (are [expected actual] (= expected (str actual))
    "PT25H" (.minusMinutes (Duration/parse "P1DT1H30M") 30)
    "4" (.dividedBy (Duration/ofHours 1) (Duration/ofMinutes 15))
    "P2Y3M14D" (.normalized (.plusMonths (Period/parse "P1Y2W") 15))
    "DateTimeParseException" (thrown (Duration/parse "P1M"))))

(deftest the-older-format
  (let [utc #(doto (SimpleDateFormat. % Locale/US) (.setTimeZone (TimeZone/getTimeZone "UTC")))]
    (are [expected actual] (= expected actual)
      #inst "2024-03-02" (.parse (utc "yyyy-MM-dd") "2024-2-31 and more")
      #inst "2020-03-03T13:05" (.parse (utc "d MMM yyyy h:mm a") "3 march 2020 1:05 pm")
      "ParseException" (thrown (.parse (doto (utc "yyyyMMdd") (.setLenient false)) "20230229"))
      "00.5 +0000 4" (.format (utc "ss.S Z u") (Date. 5)))))
