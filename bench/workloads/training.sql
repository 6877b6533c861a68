-- For training: readings of weather stations.
CREATE TABLE station(code TEXT PRIMARY KEY, height INTEGER, country TEXT);
CREATE TABLE reading(station TEXT, day INTEGER, degrees REAL, rain INTEGER);
CREATE INDEX reading_by_day ON reading(day, rain);
WITH RECURSIVE counter(k) AS (VALUES(0) UNION ALL SELECT k + 1 FROM counter WHERE k < 799)
  INSERT INTO station SELECT 'S' || hex(k), k * 131 % 2900, char(65 + k % 23, 65 + k % 7) FROM counter;
WITH RECURSIVE counter(k) AS (VALUES(0) UNION ALL SELECT k + 1 FROM counter WHERE k < 49999)
  INSERT INTO reading SELECT 'S' || hex(k * 17 % 800), k / 137, k * 7907 % 600 / 10.0 - 20, k * k % 41 FROM counter;
CREATE INDEX reading_by_station ON reading(station);
SELECT country, round(avg(degrees), 2), max(rain) FROM station JOIN reading ON code = station
  WHERE height > 300 GROUP BY country HAVING count(*) > 50 ORDER BY 2, 1 LIMIT 4;
SELECT count(*) FROM (SELECT rank() OVER (PARTITION BY day ORDER BY degrees DESC) AS place FROM reading) WHERE place < 4;
SELECT count(*) FROM reading WHERE lower(station) LIKE 's3%35';
SELECT count(*) FROM station WHERE EXISTS (SELECT 1 FROM reading WHERE station = code AND rain = 40 AND day > 300);
UPDATE reading SET rain = rain * 2 WHERE degrees BETWEEN 0 AND 9;
DELETE FROM reading WHERE day % 11 = 3;
SELECT count(*), sum(length(printf('%d mm', rain))) FROM (SELECT DISTINCT station, rain FROM reading);
