# Field names are BibTeX's. `cite` is the mention in running text.
angelopoulos2023:
  type: techreport
  cite: Angelopoulos, Duchi and Zrnic 2023
  author: Angelopoulos, A. N. and Duchi, J. C. and Zrnic, T.
  year: 2023
  title: "PPI++: Efficient prediction-powered inference"
  institution: arXiv:2311.01453
bloch1989:
  type: article
  cite: Bloch and Kraemer 1989
  author: Bloch, D. A. and Kraemer, H. C.
  year: 1989
  title: "2 × 2 kappa coefficients: Measures of agreement or association"
  journal: Biometrics
  volume: 45
  pages: 269–287
brennan1981:
  type: article
  cite: Brennan and Prediger 1981
  author: Brennan, R. L. and Prediger, D. J.
  year: 1981
  title: "Coefficient kappa: Some uses, misuses, and alternatives"
  journal: Educational and Psychological Measurement
  volume: 41
  pages: 687–699
calderon2025:
  type: inproceedings
  cite: Calderon, Reichart and Dror 2025
  author: Calderon, N. and Reichart, R. and Dror, R.
  year: 2025
  title: "The alternative annotator test for LLM-as-a-judge: How to statistically justify replacing human annotators with LLMs"
  booktitle: Proceedings of the 63rd Annual Meeting of the Association for Computational Linguistics
cicchetti1990:
  type: article
  cite: Cicchetti and Feinstein 1990
  author: Cicchetti, D. V. and Feinstein, A. R.
  year: 1990
  title: "High agreement but low kappa: II. Resolving the paradoxes"
  journal: Journal of Clinical Epidemiology
  volume: 43
  pages: 551–558
cohen1960:
  type: article
  cite: Cohen 1960
  author: Cohen, J.
  year: 1960
  title: A coefficient of agreement for nominal scales
  journal: Educational and Psychological Measurement
  volume: 20
  pages: 37–46
cohen1968:
  type: article
  cite: Cohen 1968
  author: Cohen, J.
  year: 1968
  title: "Weighted kappa: Nominal scale agreement with provision for scaled disagreement or partial credit"
  journal: Psychological Bulletin
  volume: 70
  pages: 213–220
conger1980:
  type: article
  cite: Conger 1980
  author: Conger, A. J.
  year: 1980
  title: Integration and generalization of kappas for multiple raters
  journal: Psychological Bulletin
  volume: 88
  pages: 322–328
dawid1979:
  type: article
  cite: Dawid and Skene 1979
  author: Dawid, A. P. and Skene, A. M.
  year: 1979
  title: Maximum likelihood estimation of observer error-rates using the EM algorithm
  journal: Journal of the Royal Statistical Society, Series C
  volume: 28
  pages: 20–28
fleiss1971:
  type: article
  cite: Fleiss 1971
  author: Fleiss, J. L.
  year: 1971
  title: Measuring nominal scale agreement among many raters
  journal: Psychological Bulletin
  volume: 76
  pages: 378–382
gorodkin2004:
  type: article
  cite: Gorodkin 2004
  author: Gorodkin, J.
  year: 2004
  title: Comparing two K-category assignments by a K-category correlation coefficient
  journal: Computational Biology and Chemistry
  volume: 28
  pages: 367–374
gwet2008:
  type: article
  cite: Gwet 2008
  author: Gwet, K. L.
  year: 2008
  title: Computing inter-rater reliability and its variance in the presence of high agreement
  journal: British Journal of Mathematical and Statistical Psychology
  volume: 61
  pages: 29–48
gwet2014:
  type: book
  cite: Gwet 2014
  author: Gwet, K. L.
  year: 2014
  title: Handbook of inter-rater reliability
  edition: 4th
  publisher: Advanced Analytics
holm1979:
  type: article
  cite: Holm 1979
  author: Holm, S.
  year: 1979
  title: A simple sequentially rejective multiple test procedure
  journal: Scandinavian Journal of Statistics
  volume: 6
  pages: 65–70
kendall1939:
  type: article
  cite: Kendall and Babington Smith 1939
  author: Kendall, M. G. and Babington Smith, B.
  year: 1939
  title: The problem of m rankings
  journal: The Annals of Mathematical Statistics
  volume: 10
  pages: 275–287
koo2016:
  type: article
  cite: Koo and Li 2016
  author: Koo, T. K. and Li, M. Y.
  year: 2016
  title: A guideline of selecting and reporting intraclass correlation coefficients for reliability research
  journal: Journal of Chiropractic Medicine
  volume: 15
  pages: 155–163
krippendorff2004:
  type: book
  cite: Krippendorff 2004
  author: Krippendorff, K.
  year: 2004
  title: "Content analysis: An introduction to its methodology"
  edition: 2nd
  publisher: Sage
krippendorff2011:
  type: techreport
  cite: Krippendorff 2011
  author: Krippendorff, K.
  year: 2011
  title: Computing Krippendorff’s alpha-reliability
  institution: University of Pennsylvania
landis1977:
  type: article
  cite: Landis and Koch 1977
  author: Landis, J. R. and Koch, G. G.
  year: 1977
  title: The measurement of observer agreement for categorical data
  journal: Biometrics
  volume: 33
  pages: 159–174
light1971:
  type: article
  cite: Light 1971
  author: Light, R. J.
  year: 1971
  title: "Measures of response agreement for qualitative data: Some generalizations and alternatives"
  journal: Psychological Bulletin
  volume: 76
  pages: 365–377
mchugh2012:
  type: article
  cite: McHugh 2012
  author: McHugh, M. L.
  year: 2012
  title: "Interrater reliability: The kappa statistic"
  journal: Biochemia Medica
  volume: 22
  pages: 276–282
mcnemar1947:
  type: article
  cite: McNemar 1947
  author: McNemar, Q.
  year: 1947
  title: Note on the sampling error of the difference between correlated proportions or percentages
  journal: Psychometrika
  volume: 12
  pages: 153–157
passonneau2006:
  type: inproceedings
  cite: Passonneau 2006
  author: Passonneau, R.
  year: 2006
  title: Measuring agreement on set-valued items (MASI) for semantic and pragmatic annotation
  booktitle: Proceedings of the Fifth International Conference on Language Resources and Evaluation
rubin1981:
  type: article
  cite: Rubin 1981
  author: Rubin, D. B.
  year: 1981
  title: The Bayesian bootstrap
  journal: The Annals of Statistics
  volume: 9
  pages: 130–134
scott1955:
  type: article
  cite: Scott 1955
  author: Scott, W. A.
  year: 1955
  title: "Reliability of content analysis: The case of nominal scale coding"
  journal: Public Opinion Quarterly
  volume: 19
  pages: 321–325
shrout1979:
  type: article
  cite: Shrout and Fleiss 1979
  author: Shrout, P. E. and Fleiss, J. L.
  year: 1979
  title: "Intraclass correlations: Uses in assessing rater reliability"
  journal: Psychological Bulletin
  volume: 86
  pages: 420–428
sokolova2009:
  type: article
  cite: Sokolova and Lapalme 2009
  author: Sokolova, M. and Lapalme, G.
  year: 2009
  title: A systematic analysis of performance measures for classification tasks
  journal: Information Processing and Management
  volume: 45
  pages: 427–437
stuart1955:
  type: article
  cite: Stuart 1955
  author: Stuart, A.
  year: 1955
  title: A test for homogeneity of the marginal distributions in a two-way classification
  journal: Biometrika
  volume: 42
  pages: 412–416
wilson1927:
  type: article
  cite: Wilson 1927
  author: Wilson, E. B.
  year: 1927
  title: Probable inference, the law of succession, and statistical inference
  journal: Journal of the American Statistical Association
  volume: 22
  pages: 209–212
zeman2018:
  type: inproceedings
  cite: Zeman et al. 2018
  author: Zeman, D. and Hajič, J. and Popel, M. and Potthast, M. and Straka, M. and Ginter, F. and Nivre, J. and Petrov, S.
  year: 2018
  title: "CoNLL 2018 shared task: Multilingual parsing from raw text to Universal Dependencies"
  booktitle: "Proceedings of the CoNLL 2018 Shared Task: Multilingual Parsing from Raw Text to Universal Dependencies"
baan2022:
  type: inproceedings
  cite: Baan, Aziz, Plank and Fernández 2022
  author: Baan, J. and Aziz, W. and Plank, B. and Fernández, R.
  year: 2022
  title: Stop measuring calibration when humans disagree
  booktitle: Proceedings of the 2022 Conference on Empirical Methods in Natural Language Processing
bland1986:
  type: article
  cite: Bland and Altman 1986
  author: Bland, J. M. and Altman, D. G.
  year: 1986
  title: Statistical methods for assessing agreement between two methods of clinical measurement
  journal: The Lancet
  volume: 327
  pages: 307–310
brier1950:
  type: article
  cite: Brier 1950
  author: Brier, G. W.
  year: 1950
  title: Verification of forecasts expressed in terms of probability
  journal: Monthly Weather Review
  volume: 78
  pages: 1–3
guo2017:
  type: inproceedings
  cite: Guo, Pleiss, Sun and Weinberger 2017
  author: Guo, C. and Pleiss, G. and Sun, Y. and Weinberger, K. Q.
  year: 2017
  title: On calibration of modern neural networks
  booktitle: Proceedings of the 34th International Conference on Machine Learning
hanley1982:
  type: article
  cite: Hanley and McNeil 1982
  author: Hanley, J. A. and McNeil, B. J.
  year: 1982
  title: The meaning and use of the area under a receiver operating characteristic (ROC) curve
  journal: Radiology
  volume: 143
  pages: 29–36
kendall1945:
  type: article
  cite: Kendall 1945
  author: Kendall, M. G.
  year: 1945
  title: The treatment of ties in ranking problems
  journal: Biometrika
  volume: 33
  pages: 239–251
lin1989:
  type: article
  cite: Lin 1989
  author: Lin, L. I.
  year: 1989
  title: A concordance correlation coefficient to evaluate reproducibility
  journal: Biometrics
  volume: 45
  pages: 255–268
lin1991:
  type: article
  cite: Lin 1991
  author: Lin, J.
  year: 1991
  title: Divergence measures based on the Shannon entropy
  journal: IEEE Transactions on Information Theory
  volume: 37
  pages: 145–151
spearman1904:
  type: article
  cite: Spearman 1904
  author: Spearman, C.
  year: 1904
  title: The proof and measurement of association between two things
  journal: American Journal of Psychology
  volume: 15
  pages: 72–101
