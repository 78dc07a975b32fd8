# The shapes are those of real exports. All names, numbers and notices are made up.
# `columns` gives some of the columns as they must be read, and `totals` the positions of the totals.
# With `refusal`, the file is an error without its `options`.

Alipay:
  saved_as: gbk
  options: "encoding: gbk"
  text: |
    ------------------------------------------------
    导出信息：
    姓名：某人
    起始时间：[2026-03-01 00:00:00]    终止时间：[2026-03-31 23:59:59]
    共2笔记录

    特别提示：
    1.本文件的数据均为虚构，仅供测试；
    ------------电子回单------------
    交易时间            ,交易分类    ,收/支   ,金额      ,交易订单号	,备注   ,
    2026-03-12 21:30:00 ,日用百货    ,支出    ,49.70     ,20260312000000000000000001	,       ,
    2026-03-08 14:15:00 ,转账红包    ,收入    ,200.00    ,20260308000000000000000002	,       ,
  columns: {交易分类: [日用百货, 转账红包], 金额: [49.7, 200], 交易时间: ["2026-03-12T21:30:00", "2026-03-08T14:15:00"]}

WeChat Pay:
  text: |
    账单明细,,,,
    昵称：[某人],,,,
    ,,,,
    共2笔记录,,,,
    注：,,,,
    1. 数据均为虚构,,,,
    ,,,,
    --------明细列表--------,,,,
    交易时间,商品,收/支,金额(元),备注
    2026-03-26 12:45:00,合计消费:28.10,支出,¥28.10,/
    2026-03-24 10:10:00,/,收入,¥0.35,/
  columns: {金额(元): [28.1, 0.35]}

ICBC card:
  text: "明细文件\n\n卡号: 0000****0000,\"卡别名: \"\n\n子账户类别:\n\n交易日期,摘要,交易金额(收入),交易金额(支出),余额\n\
    2026-03-22  \t,\"消费   \t\",\"    \t\",\"18.00   \t\",\"-1,018.00  \t\",\n\
    2026-03-25  \t,\"还款   \t\",\"1,000.00  \t\",\"    \t\",\"-18.00  \t\",\n \n\
    合计金额,,\"1000.00  \t\",\"18.00  \t\",\n"
  columns: {交易日期: ["2026-03-22", "2026-03-25", null], 交易金额(支出): [18, null, 18], 摘要: [消费, 还款, null]}
  totals: [2]

BMO:
  text: |
    Valid as of 20260401093000 (Year/Month/Day/Hour/Minute/Second)


    First Bank Card,Transaction Type,Date Posted, Transaction Amount,Description


    '0000111122223333',CREDIT,20260301,0.01,[DN]INTEREST
    '0000111122223333',DEBIT,20260318,-68.3,[CW]PHONE
  columns: {Date Posted: ["2026-03-01", "2026-03-18"], Transaction Amount: [0.01, -68.3]}

Bank of America:
  refusal: starts in row 7
  options: "table: 2"
  text: |
    Description,,Summary Amt.
    Beginning balance as of 03/01/2026,,"2,000.00"
    Total credits,,"1,000.00"
    Total debits,,"-300.00"
    Ending balance as of 03/31/2026,,"2,700.00"

    Date,Description,Amount,Running Bal.
    03/01/2026,Beginning balance as of 03/01/2026,,"2,000.00"
    03/14/2026,PAY,"1,000.00","3,000.00"
    03/20/2026,RENT,-300.00,"2,700.00"
  columns: {Amount: [null, 1000, -300]}

Wells Fargo:
  text: |
    "03/15/2026","-45.00","*","","GROCER 12"
    "03/12/2026","400.00","*","1042","PAY"
  columns: {column_1: ["2026-03-15", "2026-03-12"], column_2: [-45, 400]}

comdirect:
  saved_as: cp1252
  text: |
    ;
    "Umsätze Girokonto";"Zeitraum: 30 Tage";
    "Neuer Kontostand";"1.097,90 EUR";

    "Buchungstag";"Wertstellung (Valuta)";"Vorgang";"Buchungstext";"Umsatz in EUR";
    "27.03.2026";"27.03.2026";"Lastschrift";"Bäckerei";"-2,10";
    "01.03.2026";"01.03.2026";"Gutschrift";"Lohn";"1.000,00";

    "Alter Kontostand";"100,00 EUR";
  columns: {Buchungstag: ["2026-03-27", "2026-03-01"], Umsatz in EUR: [-2.1, 1000]}

comdirect with a card:
  refusal: starts in row 6
  options: "table: 2"
  text: |
    "Umsätze Girokonto";"Zeitraum: 30 Tage";
    "Buchungstag";"Wertstellung (Valuta)";"Vorgang";"Buchungstext";"Umsatz in EUR";
    "27.03.2026";"27.03.2026";"Lastschrift";"Bäckerei";"-2,10";

    "Umsätze Visa-Karte";"Zeitraum: 30 Tage";
    "Buchungstag";"Umsatztag";"Vorgang";"Referenz";"Buchungstext";"Umsatz in EUR";
    "20.03.2026";"19.03.2026";"Kauf";"A1";"Bahn";"-39,00";
  columns: {Umsatz in EUR: [-39]}

mBank:
  saved_as: cp1250
  options: "encoding: cp1250"
  text: |
    Bank Przykładowy;

    #Klient;
    OSOBA ZMYŚLONA;

    #Za okres:;
    01.03.2026;31.03.2026;

    #Waluta;#Wpływy;#Wydatki;
    PLN;1 050,00;-45,90;

    #Data operacji;#Opis operacji;#Kategoria;#Kwota;#Saldo po operacji;
    2026-03-29;"SKLEP";"Żywność";-45,90 PLN;1 004,10 PLN;
    2026-03-28;"PRZELEW";"Wpływy";1 050,00 PLN;1 050,00 PLN;

    ;;;#Saldo końcowe;1 004,10 PLN;
    Wszystkie dane w tym pliku są zmyślone.
  columns: {"#Kwota": [-45.9, 1050], "#Data operacji": ["2026-03-29", "2026-03-28"]}

mBank statement:
  refusal: second table
  options: "table: 2"
  text: |
    Bank Przykładowy;
    #Waluta;
    PLN;
    #Podsumowanie obrotów;#Liczba operacji;#Wartość operacji
    Uznania;1;1 200,00 PLN;
    Obciążenia;1;5,00 PLN;
    #Saldo początkowe;-1 000,00 PLN;
    #Data księgowania;#Data operacji;#Opis operacji;#Kwota;#Saldo po operacji;
    2026-03-02;2026-03-01;PRZELEW;1200,00;200,00;
    2026-03-03;2026-03-02;OPŁATA;-5,00;195,00;
    ;;;#Saldo końcowe;195,00 PLN;
  columns: {"#Kwota": [1200, -5]}

Raiffeisen Austria:
  text: |
    18.03.2026;"MARKT 0001  K2   18.03. 17:20";18.03.2026;-33,80;EUR;;
    20.03.2026;"Überweisung, Miete";20.03.2026;1240,00;EUR;;
  columns: {column_1: ["2026-03-18", "2026-03-20"], column_4: [-33.8, 1240]}

Raiffeisenbank Czechia:
  saved_as: cp1250
  options: "encoding: cp1250"
  text: |
    Datum provedení;Číslo účtu;Poznámka;Zaúčtovaná částka;Původní částka a měna;Původní částka a měna;Id transakce,
    27.03.2026;"111111111/0000";" ";"-1,50";"";"";1000000001
  columns: {Zaúčtovaná částka: [-1.5], Datum provedení: ["2026-03-27"]}

Crédit Agricole:
  saved_as: cp1252
  text: |
    Téléchargement du 31/03/2026;


    PERSONNE INVENTÉE
    Compte n° 00000000000;
    Solde au 31/03/2026 1 174,50 €

    Liste des opérations entre le 01/03/2026 et le 31/03/2026;

    Date;Libellé;Débit euros;Crédit euros;
    29/03/2026;"CARTE
    BOULANGERIE 28/03

    ";25,50;;
    14/03/2026;"VIREMENT";;1 200,00;
  columns: {Date: ["2026-03-29", "2026-03-14"], Débit euros: [25.5, null], Crédit euros: [null, 1200]}

OCBC:
  text: |
    Account details for:,Savings 000-000000-000
    Available Balance,"1,000.00"
    Ledger Balance,"1,000.00"

    Transaction History
    Transaction date,Value date,Description,Withdrawals (SGD),Deposits (SGD)
    18/03/2026,18/03/2026,DEBIT PURCHASE,7.80,
    17/03/2026,17/03/2026,SALARY,,"2,000.00"
  columns: {Withdrawals (SGD): [7.8, null], Deposits (SGD): [null, 2000]}

DBS:
  text: |
    27 Mar 2026,UMC-, 7.80, ,NOODLE STALL 22MAR,,,
  columns: {column_1: ["2026-03-27"], column_3: [7.8]}

HDFC:
  refusal: second table
  options: "table: 1"
  text: |
    Statement of accounts,,,,,,
    ,,,,,,
    Date,Narration,Chq./Ref.No.,Value Dt,Withdrawal Amt.,Deposit Amt.,Closing Balance
    ********,********,********,********,********,********,********
    14/03/26,UPI-GROCER,0000000000000001,14/03/26,899.00,,"99,101.00"
    28/03/26,NEFT-PAY,0000000000000002,28/03/26,,"1,20,000.00","2,19,101.00"
    ********,,,,,,
    STATEMENT SUMMARY  :-,,,,,,
    Opening Balance,,,,Debits,Credits,Closing Bal
    "1,00,000.00",,,,899.00,"1,20,000.00","2,19,101.00"
  columns: {Deposit Amt.: [null, 120000], Date: ["2026-03-14", "2026-03-28"]}

Fidelity:
  text: |
    ,,,,
    ,,,,
    Run Date,Action,Symbol,Amount ($),Settlement Date
    03/27/2026, DIRECT DEBIT (Cash),  ,-100,
    03/23/2026, DEPOSIT (Cash),  ,200.9,
    ,,,,
    ,,,,
    All of the figures in this sheet are made up and are given for,,,,
    "testing only, and for nothing else.",,,,
    ,,,,
    Date downloaded 03/28/2026 10:28 am,,,,
  columns: {Run Date: ["2026-03-27", "2026-03-23"], Amount ($): [-100, 200.9]}

Schwab positions:
  text: |
    "Positions for account Individual ...000 as of 09:30 AM ET, 2026/03/02"

    "Symbol","Description","Quantity","Price","Market Value",
    "AAA","SOME TOTAL STOCK MARKET ETF","10","$100.00","$1,000.00",
    "BBB","SOME CORP","4","$50.00","$200.00",
    "Cash & Cash Investments","--","--","--","$300.00",
    "Account Total","--","--","--","$1,500.00",
  columns: {Quantity: [10, 4, null, null], Market Value: [1000, 200, 300, 1500]}
  totals: [3]

Vanguard:
  text: |
    Fund Account Number,Fund Name,Price,Shares,Total Value
    000-01,Some Portfolio,$10.00,45,$450

    Account Number,Trade Date,Transaction Type,Share Price,Shares,Gross Amount,Net Amount
    000-01,03/30/2026,Contribution,$10,25,$250,$250
    000-01,02/27/2026,Contribution,$10.00,20,$200,$200
  columns: {Net Amount: [250, 200]}

Vanguard UK:
  refusal: starts in row 12
  options: "table: 1"
  text: |
    ISA,,,,,
    ,,,,,
    Cash Transactions,,,,,
    ,,,,,
    Date,Details,Amount,Balance,,
    25/03/2026,Deposit,"2,000.00","2,000.00",,
    26/03/2026,"Bought 1,000 units","-1,500.00",500.00,,
    Balance,500.00,,,,
    ,,,,,
    Investment Transactions,,,,,
    ,,,,,
    Date,InvestmentName,TransactionDetails,Quantity,Price,Cost
    26/03/2026,Some Fund,Bought,"1,000.00",1.5000,"1,500.00"
    Cost,"1,500.00",,,,
  columns: {Date: ["2026-03-25", "2026-03-26"], Amount: [2000, -1500]}

Robinhood:
  text: |
    "Activity Date","Instrument","Description","Quantity","Amount"
    "3/23/2026","AAA","Some Corp
    CUSIP: 000000000","5","($900.00)"
    "3/14/2026","","Deposit","","$1,000.00"
    "","","","",""
    "","","","","","These figures are made up. Do not rely on them."
  columns: {Amount: [-900, 1000]}

DEGIRO:
  text: |
    Datum,Tijd,Product,Omschrijving,FX,Mutatie,,Saldo,,Order Id
    19-03-2026,18:33,,Storting,,EUR,"27,80",EUR,"27,80",
    20-03-2026,09:05,SOME CORP,"Koop 1 @ 20,5 EUR",,EUR,"-20,50",EUR,"7,30",aaaa-1111
  columns: {Datum: ["2026-03-19", "2026-03-20"], column_7: [27.8, -20.5]}

Directa:
  text: |
    Conto : PERSONA INVENTATA ,,,,
    Data estrazione : 2-4-2026 11:58:30,,,,
    ,,,,
    Dal : 01-03-2026,,,,
    al : 31-03-2026,,,,
    ,,,,
    Data operazione,Tipo operazione,Quantità,Importo euro,Riferimento ordine
    30-03-2026,Bonifico,0,1200,
    02-03-2026,Acquisto,3,-431.5,
  columns: {Data operazione: ["2026-03-30", "2026-03-02"], Importo euro: [1200, -431.5]}

Interactive Brokers:
  refusal: second table
  options: "table: 1"
  text: |
    Statement,Header,Field Name,Field Value
    Statement,Data,Title,Activity Statement
    Statement,Data,Period,"March 1, 2026 - March 31, 2026"
    Account Information,Header,Field Name,Field Value
    Account Information,Data,Base Currency,EUR
    Dividends,Header,Currency,Date,Description,Amount
    Dividends,Data,USD,2026-03-12,AAA dividend,4.5
    Dividends,Data,USD,2026-03-19,BBB dividend,2
    Dividends,Data,Total,,,6.5
    Interest,Header,Currency,Date,Amount
    Interest,Data,EUR,2026-03-04,0.4
  columns: {Amount: [4.5, 2, 6.5]}
  totals: [2]

yfinance:
  text: |
    Price,Close,High,Volume
    Ticker,AAA,AAA,AAA
    Date,,,
    2026-03-02,48.1,49.1,4000
    2026-03-03,47.5,48.2,3000
  columns: {Date: ["2026-03-02", "2026-03-03"], Close: [48.1, 47.5]}

Fitbit:
  refusal: starts in row 7
  options: "table: 2"
  text: |
    Body
    Date,Weight,BMI,Fat
    "14-03-2026","70.1","0","0"
    "15-03-2026","70.3","0","0"

    Activities
    Date,Calories Burned,Steps,Distance,Floors
    "14-03-2026","2,310","11,204","8.1","9"
    "15-03-2026","1,990","640","0.4","0"
  columns: {Steps: [11204, 640]}

Garmin laps:
  text: |
    "Laps","Time","Distance
    km","Avg HR
    bpm","Total Ascent
    m"
    "1","5:48.1","1.00","142","--"
    "2","5:30.0","1.00","150","12"
    "Summary","11:18","2.00","146","12"
  columns: {Laps: [1, 2, null], Distance km: [1, 1, 2], Total Ascent m: [null, 12, 12]}
  totals: [2]

Polar Flow:
  refusal: starts in row 3
  options: "table: 2"
  text: |
    Name,Sport,Date,Start time,Duration,Total distance (km),Average heart rate (bpm),Calories,
    Someone,RUNNING,14-03-2026,08:00:00,00:00:03,0.01,121,1,
    Sample rate,Time,HR (bpm),Speed (km/h),Cadence,
    1,00:00:00,120,9.5,,
    ,00:00:01,121,9.6,,
    ,00:00:02,122,9.8,,
  columns: {HR (bpm): [120, 121, 122]}

Samsung Health:
  text: |
    com.samsung.shealth.step_daily_trend,6300000,3
    binning_data,update_time,count,distance,day_time
    ,2026-03-09 23:00:00.000,6543,4800.5,1773014400000,
    ,2026-03-10 23:00:00.000,900,610,1773100800000,
  columns: {count: [6543, 900]}

World Bank:
  saved_as: utf-8-sig
  text: |
    "Data Source","World Development Indicators",

    "Last Updated Date","2026-03-01",

    "Country Name","Country Code","Indicator Name","1960","2024","2025",
    "Aland","AAA","Population, total","","100","110",
    "Beland","BBB","Population, total","","200","210",
    "Celand","CCC","Population, total","50","300","",
  columns: {"2024": [100, 200, 300], "1960": [null, null, 50]}

Statistics Canada:
  text: |
    "Average usual hours by industry 1 2"
    "Frequency: Annual"
    "Table: 00-00-0000-01"
    ""
    ""
    "Geography","Canada",,
    "Industry","2023","2024","2025"
    ,"Hours",,
    "Agriculture 3","42.7","42.3",".."
    "Public administration","37.1","37.1","37.3"

    Symbol legend:
    ..,not available

    Footnotes:
    1,"These figures are made up for a test."
    2,"So are these, and the others."

    "How to cite: do not cite this table."
  columns: {"2024": [42.3, 37.1], "2025": [null, 37.3]}

ONS time series:
  text: |
    "Title","Some index"
    "CDID","AAAA"
    "Source dataset ID","MM00"
    "PreUnit",""
    "Unit","Index, base year = 100"
    "Release date","20-03-2026"
    "Next release","17 April 2026"
    "Important notes",
    "2023","128.5"
    "2024","132.0"
    "2025","136.0"
  options: "skipRows: 8, header: false"
  columns: {column_1: [2023, 2024, 2025], column_2: [128.5, 132, 136]}

Destatis:
  text: |
    GENESIS-Tabelle: 00000-0001
    Bevölkerung: Bundesländer, Stichtag;;;
    Erfundene Zahlen;;;
    ;Geschlecht;;
    ;männlich;weiblich;Insgesamt
    Nordland;1200;1300;2500
    Südland;400;-;400
    Insgesamt;1600;1300;2900
    __________
    © Erfundenes Amt, 2026
    Stand: 01.03.2026 / 10:00:00
  columns: {männlich: [1200, 400, 1600], weiblich: [1300, null, 1300]}
  totals: [2]

Regionalstatistik:
  text: |
    GENESIS-Tabelle: 00000-01-01-4
    Bevölkerung (Anzahl);;;;
    ;;31.12.2025;31.12.2025;31.12.2025
    ;;Insgesamt;männlich;weiblich
    01001;Astadt, Stadt;900;440;460
    01002;Bestadt;2400;1100;1300
    __________
    © Erfundene Ämter
  columns: {column_1: ["01001", "01002"], 31.12.2025 männlich: [440, 1100]}

Japan Meteorological Agency:
  saved_as: cp932
  options: "encoding: cp932"
  text: |
    ダウンロードした時刻：2026/04/02 17:50:04

    ,東京,東京,東京,福岡,福岡,福岡
    年月日,平均気温(℃),平均気温(℃),平均気温(℃),平均気温(℃),平均気温(℃),平均気温(℃)
    ,,品質情報,均質番号,,品質情報,均質番号
    2026/3/1,8.5,8,1,10.0,8,1
    2026/3/2,7.1,8,1,11.5,8,1
  columns: {年月日: ["2026-03-01", "2026-03-02"], 福岡 平均気温(℃): [10, 11.5], 東京 平均気温(℃) 品質情報: [8, 8]}

NASA GISTEMP:
  text: |
    Land-Ocean: Global Means
    Year,Jan,Feb,J-D,DJF
    2024,-.19,.26,.10,***
    2025,1.24,1.40,1.28,1.30
    2026,1.10,***,***,***
  columns: {Jan: [-0.19, 1.24, 1.1], DJF: [null, 1.3, null]}

Open-Meteo:
  refusal: starts in row 4
  options: "table: 2"
  text: |
    latitude,longitude,elevation,utc_offset_seconds,timezone,timezone_abbreviation
    48.2,20.4,164.0,0,GMT,GMT

    time,temperature_2m (°C),rain (mm)
    2026-03-01T00:00,1.9,0.0
    2026-03-01T01:00,1.5,0.2
  columns: {temperature_2m (°C): [1.9, 1.5]}

Google Analytics:
  refusal: starts in row 12
  options: "table: 2"
  text: |
    # ----------------------------------------
    # All Web Site Data
    # Keywords
    # 20260301-20260331
    # ----------------------------------------

    Keyword,Clicks,Cost,Bounce Rate
    tea pots,19,$22.50,75.00%
    tea cups,16,$114.40,29.00%
    ,35,$136.90,54.00%

    Day Index,Users
    3/30/26,58
    3/31/26,40
    ,98
  columns: {Day Index: ["2026-03-30", "2026-03-31", null], Users: [58, 40, 98]}
  totals: [2]

Google Analytics exploration:
  text: |
    # ----------------------------------------
    # Free form 1
    # 20260301-20260331
    # ----------------------------------------

    Landing page,Channel,Sessions,Active users
    ,,50,31,Grand total
    /pots,Direct,30,22
    /cups,Paid Search,20,15
  columns: {Sessions: [50, 30, 20]}
  totals: [0]

Google Ads:
  saved_as: utf-16
  text: "Campaign report\n\"March 1, 2026 - March 31, 2026\"\nCampaign status\tCampaign\tImpr.\tCost\n\
    Enabled\tPots\t\"12,000\"\t\"1,200.50\"\nPaused\tCups\t100\t --\n\
    Total: Campaigns\t --\t\"12,100\"\t\"1,200.50\"\nTotal: Account\t --\t\"15,000\"\t\"1,500.00\"\n\
    Total: Search\t --\t\"9,000\"\t900.00\n"
  columns: {Impr.: [12000, 100, 12100, 15000, 9000]}
  totals: [2, 3, 4]

Google Trends:
  text: |
    Category: All categories

    Week,tea: (Worldwide),coffee: (Worldwide)
    2026-03-01,50,80
    2026-03-08,48,100
  columns: {"coffee: (Worldwide)": [80, 100]}

YouTube Studio:
  text: |
    Content,Video title,Video publish time,Duration,Views,Watch time (hours)
    Total,,,,3500,120.5
    aaaaaaaaaaa,Making tea,"Mar 2, 2026",612,3000,110.2
    bbbbbbbbbbb,"Pots, and cups","Mar 9, 2026",54,400,8.1
    Showing top 2 results
  columns: {Views: [3500, 3000, 400]}
  totals: [0]

Amazon seller transactions:
  text: |
    "Includes made-up orders, refunds, and fees"
    "All amounts in USD, unless specified"
    "Definitions:"
    "date/time: when it was posted"
    "date/time","settlement id","type","order id","quantity","selling fees","total"
    "Mar 15, 2026 3:48:00 AM PDT","262","Order","111-0000000-0000001","1","-3.25","48.00"
    "Mar 16, 2026 1:05:00 PM PDT","262","Transfer","","","0","-1,048.00"
  columns: {date/time: ["2026-03-15T03:48:00", "2026-03-16T13:05:00"], total: [48, -1048]}

Shopify orders:
  text: |
    Name,Financial Status,Paid at,Total,Lineitem quantity,Lineitem name
    #1002,paid,2026-03-03 23:02:00 -0500,76.00,2,Pot
    #1002,,,,1,Cup
    #1001,paid,2026-03-01 10:00:00 -0500,25.00,1,Total Care Kit
  columns: {Name: ["#1002", "#1002", "#1001"], Total: [76, null, 25], Paid at: ["2026-03-03T23:02:00", null, "2026-03-01T10:00:00"]}

A budget with a side table:
  text: |
    Date,Item,Amount,,Category,Spent
    2026-03-01,Shop,10,,Food,30
    2026-03-02,Cafe,20,,Travel,57
    2026-03-03,Train,50,,Total,87
    2026-03-04,Bus,7,,Total:,
  columns: {Amount: [10, 20, 50, 7]}

Tickets:
  text: |
    Key,Summary,Points
    X-1,Login,3
    X-2,Total: wrong in the cart,8
    X-3,Export,2
  columns: {Points: [3, 8, 2]}

Tracked time with a blank total:
  text: |
    Project,Duration,Amount
    A,01:30:00,10
    B,02:00:00,20
    C,00:45:00,5
    ,04:15:00,35
  columns: {Amount: [10, 20, 5, 35]}
  totals: [3]

Excel's compact pivot table:
  text: |
    Year,(All)

    Row Labels,Sum of Net
    East,30
    Pens,10
    Ink,20
    West,12
    Pens,12
    Grand Total,42
  columns: {Sum of Net: [30, 10, 20, 12, 12, 42]}
  totals: [0, 3, 5]

pandas' pivot table:
  text: |
    ,n,n
    year,2025,2026
    region,,
    East,1,2
    West,3,5
  columns: {region: [East, West], n 2025: [1, 3], n 2026: [2, 5]}

A ledger whose last column marks its total:
  text: |
    Date,Shop,Amount,Kind
    2026-03-01,Quay,10,Sale
    2026-03-01,Quay,20,Sale
    2026-03-01,Quay,30,Total
  columns: {Amount: [10, 20, 30]}
  totals: [2]

Growth that happens to add up to twice its total:
  text: |
    shop,sales,growth
    Quay,100,6%
    Hill,250,2%
    Mill,150,4%
    Grand Total,500,6%
  columns: {sales: [100, 250, 150, 500]}
  totals: [3]

An invoice with its number before the items:
  text: |
    date,customer,invoice,item,amount
    2026-01-31,Quay,7,Pens,10
    2026-01-31,Quay,7,Ink,20
    2026-01-31,Quay,7,Total,30
  columns: {amount: [10, 20, 30]}
  totals: [2]

A rota with an empty row:
  text: |
    ,Mon,Tue
    Ann,off,off
    Bob,,
    Cy,8,7
    Di,6,5
  columns: {column_1: [Ann, Bob, Cy, Di]}
